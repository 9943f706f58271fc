import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Card, Drawing, type PartProps } from "./card";

export function Display({ id, state }: PartProps<"display">): JSX.Element {
  const { width, height, on, inverted, contrast, pixels, text } = state;
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const bits = atob(pixels);
    const image = new ImageData(width, height);
    for (let pixel = 0; pixel < width * height; pixel++) {
      const set = (bits.charCodeAt(pixel >> 3) & (0x80 >> (pixel & 7))) !== 0;
      if (set !== inverted) image.data.set([190, 235, 255, 255], pixel * 4);
    }
    canvas.current!.getContext("2d")!.putImageData(image, 0, 0);
  }, [width, height, inverted, pixels]);
  return (
    <Card id={id} wide reading={on ? text.trim() || "blank" : "off"}>
      <div class="screen">
        <canvas
          ref={canvas}
          width={width}
          height={height}
          aria-hidden
          style={{ opacity: on ? 0.45 + (0.55 * contrast) / 255 : 0 }}
        />
      </div>
    </Card>
  );
}

export function Camera({ id, state: { jpeg, photos, flipped } }: PartProps<"camera">): JSX.Element {
  const reading = `${photos ? `photo ${photos}` : "no photo yet"}${flipped ? ", flipped" : ""}`;
  return (
    <Card id={id} wide reading={reading}>
      {jpeg ? (
        <img class="photo" src={`data:image/jpeg;base64,${jpeg}`} alt="The last photo" />
      ) : (
        <Drawing>
          <rect class="case" x={-38} y={-38} width={76} height={76} rx={8} />
          <path class="holes" d="M-29-29v0M29-29v0M-29 29v0M29 29v0" />
          <circle class="track" r={24} />
          <circle class="lens" r={13} />
          <circle class="horn" cx={-4} cy={-5} r={3} />
        </Drawing>
      )}
    </Card>
  );
}
