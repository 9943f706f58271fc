// Registers and their order as in ArduCAM's Arducam_Mega library, src/Arducam/ArducamCamera.c.
import { camera, type Camera } from "./camera";
import type { PartOptions } from "./part";

export interface ArducamMegaOptions extends PartOptions {
  spi: SPI;
  cs: Pin;
  /** "640x480" unless given. */
  resolution?: "320x240" | "640x480" | "1280x720" | "1600x1200" | "1920x1080";
}

const WRITE = 0x80;
const FIFO_CONTROL = 0x04;
const FIFO_CLEAR_DONE = 0x01;
const FIFO_START = 0x02;
const SENSOR_RESET = 0x07;
const RESET = 0x40;
const FORMAT = 0x20;
const JPEG = 0x01;
const RESOLUTION = 0x21;
const ROTATION = 0x2b;
const BURST_READ = 0x3c;
const SENSOR_ID = 0x40;
/** Older sensors number the resolutions otherwise. */
const FIRST_NEW_SENSOR = 0x85;
const STATE = 0x44;
const BUSY_BITS = 0x03;
const IDLE = 0x02;
const CAPTURE_DONE = 0x04;
const FIFO_SIZE = 0x45;

const POLL_MS = 10;
const COMMAND_MS = 2000;
const CAPTURE_MS = 4000;
const NO_ANSWER = "does not answer on SPI: check its wiring and power";

function get(module: ArducamMegaOptions, register: number): number {
  return module.spi.send([register, 0, 0], module.cs)[2];
}

function isIdle(module: ArducamMegaOptions): boolean {
  return (get(module, STATE) & BUSY_BITS) === IDLE;
}

function photoLength(module: ArducamMegaOptions): number {
  return get(module, FIFO_SIZE) | (get(module, FIFO_SIZE + 1) << 8) | (get(module, FIFO_SIZE + 2) << 16);
}

function resolutionCode(module: ArducamMegaOptions): number {
  const size = ["320x240", "640x480", "1280x720", "1600x1200", "1920x1080"].indexOf(
    module.resolution ?? "640x480",
  );
  return (get(module, SENSOR_ID) < FIRST_NEW_SENSOR ? [1, 2, 4, 6, 7] : [3, 5, 8, 10, 11])[size];
}

/**
 * Writes each register of `commands` with the value after it, waiting for the module in between, and gives the
 * photo's length. The last command starts the capture. A promise for each would take several times the RAM.
 */
function capture(module: ArducamMegaOptions, commands: number[]): Promise<number> {
  return new Promise((resolve, reject) => {
    let polls = 0;
    const writeNext = () => {
      const register = commands.shift()!;
      const value = commands.shift()!;
      // The resolution's code depends on the sensor, which can be asked only after the reset.
      module.spi.send(
        [register | WRITE, register === RESOLUTION ? resolutionCode(module) : value],
        module.cs,
      );
      polls = (commands.length ? COMMAND_MS : CAPTURE_MS) / POLL_MS;
    };
    const poll = () => {
      while (commands.length && isIdle(module)) writeNext();
      if (!commands.length && get(module, STATE) & CAPTURE_DONE) {
        // SPI has no checksum, and a wrong length would cut the photo short unnoticed.
        const length = photoLength(module);
        if (length === photoLength(module)) resolve(length);
        else reject(NO_ANSWER);
      } else if (polls--) setTimeout(poll, POLL_MS);
      else reject(commands.length ? NO_ANSWER : "did not finish taking the photo");
    };
    writeNext();
    poll();
  });
}

/** A plain array goes a byte at a time. After 2v29, the firmware's longer transfers test an uninitialised result. */
function burst(module: ArducamMegaOptions, first: boolean, count: number): string {
  // A photo's first burst has one dummy byte after the command.
  const request = [BURST_READ, { data: 0, count: first ? count + 1 : count }];
  return E.toString(module.spi.send(request, module.cs)).substr(-count);
}

/** An ArduCAM Mega, 3 MP or 5 MP, on SPI. */
export function arducamMega(options: ArducamMegaOptions): Camera {
  const name = options.name ?? "camera";
  if (typeof virtualPart === "function")
    virtualPart({ kind: "arducamMega", name, cs: options.cs, bus: options.spi === SPI1 ? "SPI1" : "SPI2" });
  digitalWrite(options.cs, 1);

  let length = 0;
  return camera(name, options.tools, {
    _capture: (flipped, afresh) => {
      const setUp = afresh ? [SENSOR_RESET, RESET, FORMAT, JPEG, RESOLUTION, 0, ROTATION, +flipped] : [];
      const commands = setUp.concat(FIFO_CONTROL, FIFO_CLEAR_DONE, FIFO_CONTROL, FIFO_START);
      return capture(options, commands).then((captured) => (length = captured));
    },
    _read: (offset, count, done) => {
      const bytes = burst(options, !offset, count);
      // SPI has no acknowledgement: a module that dropped out on the way shows only in its state.
      if (offset + count >= length && !isIdle(options)) done(NO_ANSWER);
      else done(undefined, bytes);
    },
  });
}
