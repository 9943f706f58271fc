import type { JSX } from "preact";
import type { Rgb } from "../../../simulator/parts/state";
import { Card, Drawing, type PartProps } from "./card";

export function Lamp({ id, state }: PartProps<"lamp">): JSX.Element {
  return (
    <Card id={id} reading={state.on ? "on" : "off"}>
      <Drawing>
        <path
          class={state.on ? "bulb lit" : "bulb"}
          d="M-11 20c0-13-15-16-15-34a26 26 0 0 1 52 0c0 18-15 21-15 34z"
        />
        <path class="filament" d="M-4 20V0l-6-10 5 3 5-5 5 5 5-3-6 10v20" />
        <path class="metal" d="M-11 23h22v5h-22zM-11 30h22v4l-6 6h-10l-6-6z" />
      </Drawing>
    </Card>
  );
}

/** An LED's light grows in line with its byte and a screen's does not, so a byte shown as it is looks too dark. */
function asSeen(color: Rgb): string {
  return `rgb(${color.map((level) => Math.round(255 * (level / 255) ** (1 / 2.2))).join(" ")})`;
}

export function Leds({ id, state: { colors } }: PartProps<"leds">): JSX.Element {
  const names = colors.map((color) => (color.some(Boolean) ? color.join(", ") : "off"));
  const reading = new Set(names).size > 1 ? names.join(" · ") : (names[0] ?? "off");
  return (
    <Card id={id} reading={reading} wide={colors.length > 4}>
      <div class="leds" data-size={colors.length === 1 ? "one" : colors.length > 24 ? "many" : "some"}>
        {colors.map((color, index) => (
          <span key={index} title={names[index]}>
            <i style={color.some(Boolean) ? { "--light": asSeen(color) } : {}} />
          </span>
        ))}
      </div>
    </Card>
  );
}
