// Commands and replies as in Adafruit's Adafruit_VC0706.cpp.
import { camera, type Camera } from "./camera";
import type { PartOptions } from "./part";

export interface Vc0706Options extends PartOptions {
  uart: Serial;
  /** The board's pins. */
  tx: Pin;
  rx: Pin;
  /** The rate that the module starts at, 38400 unless given. */
  baud?: number;
}

const READ_FRAME = 0x32;
const FRAME_LENGTH = 0x34;
const FRAME_CONTROL = 0x36;
const FREEZE = 0;
const RESUME = 3;
/** In a read: which frame, and "send it on the UART". */
const CURRENT_FRAME = 0;
const OVER_UART = 0x0a;
/** A reply starts with "v", the module's number, the command, a status and the length of its data. */
const HEAD_BYTES = 5;
/** A few frames, so that the photo shows the present and not the last one. */
const SETTLE_MS = 200;
const REPLY_MS = 2000;
/** A JPEG's start, then Exif data with one entry: orientation 3, which is "turned by 180°". */
const TURNED_JPEG_START =
  "\xff\xd8\xff\xe1\x00\x22Exif\x00\x00MM\x00\x2a\x00\x00\x00\x08" +
  "\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x03\x00\x00\x00\x00\x00\x00";

/** A VC0706 serial camera. It can only mirror, so a flipped photo is marked as turned in its Exif data. */
export function vc0706(options: Vc0706Options): Camera {
  const name = options.name ?? "camera";
  const baud = options.baud ?? 38400;
  if (typeof virtualPart === "function")
    virtualPart({ kind: "vc0706", name, tx: options.tx, rx: options.rx, baud });
  options.uart.setup(baud, { tx: options.tx, rx: options.rx });

  let onData: ((data: string) => void) | undefined;
  options.uart.on("data", (data: string) => onData && onData(data));

  /** Sends a command, and hands over the `length` bytes that follow its reply's head. */
  const send = (
    command: number,
    data: number[],
    length: number,
    done: (error?: string, bytes?: string) => void,
  ) => {
    const head = "v\x00" + String.fromCharCode(command) + "\x00";
    let received = "";
    let started = false;
    const finish = (error?: string) => {
      clearTimeout(timer);
      if (onData === listener) onData = undefined;
      const bytes = received.substr(HEAD_BYTES, length);
      received = "";
      done(error, bytes);
    };
    const listener = (onData = (piece) => {
      received += piece;
      if (!started) {
        // Skips the module's start-up banner, or the rest of a reply that was given up.
        const at = received.indexOf(head);
        started = at >= 0;
        received = received.substr(started ? at : -head.length);
      }
      if (started && received.length >= HEAD_BYTES + length) finish();
    });
    const timer = setTimeout(
      () =>
        finish(
          received
            ? "sent a broken reply: check its wiring and baud rate"
            : "does not answer: check its wiring and power",
        ),
      REPLY_MS + (length * 10000) / baud,
    );
    options.uart.write([0x56, 0, command, data.length].concat(data));
  };

  return camera(name, options.tools, {
    _capture: () =>
      new Promise((resolve, reject) => {
        const ask = (command: number, value: number, length: number, then: (bytes: string) => void) =>
          send(command, [value], length, (error, bytes) => (error ? reject(error) : then(bytes!)));
        const measure = () =>
          ask(FRAME_LENGTH, CURRENT_FRAME, 4, (bytes) =>
            resolve(E.toUint8Array(bytes).reduce((sum, byte) => sum * 256 + byte, 0)),
          );
        ask(FRAME_CONTROL, RESUME, 0, () =>
          setTimeout(() => ask(FRAME_CONTROL, FREEZE, 0, measure), SETTLE_MS),
        );
      }),
    _read: (offset, count, done) => {
      // The module reads in whole words of four bytes.
      const skip = offset % 4;
      const from = offset - skip;
      const size = (skip + count + 3) & ~3;
      // The last two bytes are a pause before the data, in units of 10 µs.
      const request = [
        CURRENT_FRAME,
        OVER_UART,
        0,
        from >> 16,
        from >> 8,
        from,
        0,
        size >> 16,
        size >> 8,
        size,
        0,
        10,
      ];
      // The head comes again after the data, and is out of place if a byte was lost or gained.
      send(READ_FRAME, request, size + HEAD_BYTES, (error, bytes) => {
        if (error || bytes!.substr(size) !== "v\x00\x32\x00\x00")
          done(error || "sent a broken reply: check its wiring");
        else done(undefined, bytes!.substr(skip, count));
      });
    },
    _flippedStart: TURNED_JPEG_START,
  });
}
