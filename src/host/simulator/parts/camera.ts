import type { Hardware } from "../hardware/hardware";
import { addPart } from "./add-part";
import type { PartInput, Rgb } from "./state";

/** A red sun at the top left of a blue sky, over green ground: which way is up can be seen at a glance. */
function drawScene(width: number, height: number): Buffer {
  const pixels = Buffer.alloc(width * height * 4, 0xff);
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++) {
      const inSun = Math.hypot(x - width / 4, y - height / 4) < height / 8;
      const color: Rgb = inSun ? [230, 50, 30] : y < height * 0.65 ? [110, 170, 240] : [50, 150, 60];
      pixels.set(color, (y * width + x) * 4);
    }
  return pixels;
}

function photograph(scene: Buffer | undefined, width: number, height: number, flipped: boolean): Buffer {
  if (scene && !flipped) return scene;
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- most runs take no photo
  const jpeg = require("jpeg-js") as typeof import("jpeg-js");
  const image = scene ? jpeg.decode(scene) : { width, height, data: drawScene(width, height) };
  if (flipped) new Uint32Array(image.data.buffer, image.data.byteOffset, image.data.length / 4).reverse();
  return jpeg.encode(image, 80).data;
}

/** The lens and sensor that every module has. */
export interface Sensor {
  fault: PartInput["fault"];
  shoot(width: number, height: number, flipped: boolean): Buffer;
}

export function addCamera(hardware: Hardware, id: string): Sensor {
  const state = { jpeg: "", photos: 0, flipped: false };
  let scene: Buffer | undefined;
  const sensor: Sensor = {
    fault: "none",
    shoot(width, height, flipped) {
      const photo = photograph(scene, width, height, flipped);
      Object.assign(state, { jpeg: photo.toString("base64"), photos: state.photos + 1, flipped });
      changed();
      return photo;
    },
  };
  const changed = addPart(hardware, {
    id,
    kind: "camera",
    state: () => ({ ...state }),
    describe: ({ jpeg, photos, flipped }) =>
      photos
        ? `photo ${photos}, ${Buffer.byteLength(jpeg, "base64")} bytes${flipped ? ", flipped" : ""}`
        : "ready",
    input(input) {
      sensor.fault = input.fault ?? sensor.fault;
      if (input.jpeg !== undefined) scene = input.jpeg ? Buffer.from(input.jpeg, "base64") : undefined;
    },
  });
  return sensor;
}
