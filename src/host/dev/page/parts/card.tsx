import type { ComponentChildren, JSX } from "preact";
import type { PartInput, PartStates } from "../../../simulator/parts/state";

/** What each kind's drawing is handed. */
export interface PartProps<Kind extends keyof PartStates> {
  id: string;
  state: PartStates[Kind];
  input(input: PartInput): void;
}

interface CardProps {
  id: string;
  /** The state in words. A screen reader gets this in place of the drawing. */
  reading: string;
  wide?: boolean;
  children: ComponentChildren;
}

export function Card({ id, reading, wide, children }: CardProps): JSX.Element {
  return (
    <li class={wide ? "wide" : undefined}>
      <figure class="part" aria-label={id}>
        <div class="stage">{children}</div>
        <figcaption>
          <b>{id}</b>
          <span title={reading}>{reading}</span>
        </figcaption>
      </figure>
    </li>
  );
}

/** A drawing whose origin is its centre. */
export function Drawing({
  width = 140,
  children,
}: {
  width?: number;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <svg viewBox={`${-width / 2} -55 ${width} 110`} aria-hidden>
      {children}
    </svg>
  );
}
