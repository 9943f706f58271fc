import type { Hardware } from "../hardware/hardware";
import { addCamera } from "./camera";
import { type Declared, pinNumber } from "./declarations";

const [READ_FRAME, FRAME_LENGTH, FRAME_CONTROL] = [0x32, 0x34, 0x36];
const Status = { done: 0, unknownCommand: 1, badData: 3, notNow: 4 };

export function attachVc0706(hardware: Hardware, { name, tx, rx, baud }: Declared<"vc0706">): void {
  const sensor = addCamera(hardware, name);
  let frozen: Buffer | undefined;
  let received = Buffer.alloc(0);

  const answer = (command: number, data: Buffer): Buffer => {
    const head = (status: number, length = 0): Buffer => Buffer.from([0x76, 0, command, status, length]);
    if (command === FRAME_CONTROL) {
      frozen = data[0] === 0 ? (frozen ?? sensor.shoot(640, 480, false)) : undefined;
      return head(Status.done);
    }
    if (command !== FRAME_LENGTH && command !== READ_FRAME) return head(Status.unknownCommand);
    if (!frozen) return head(Status.notNow);
    if (command === FRAME_LENGTH) {
      const length = Buffer.alloc(4);
      length.writeUInt32BE(frozen.length);
      return Buffer.concat([head(Status.done, 4), length]);
    }
    const [from, count] = [data.readUInt32BE(2), data.readUInt32BE(6)];
    if (from % 4 || count % 4) return head(Status.badData);
    const bytes = Buffer.concat([frozen.subarray(from, from + count)], count);
    if (sensor.fault === "stalled") return Buffer.concat([head(Status.done), bytes.subarray(0, count / 2)]);
    const noise = Buffer.alloc(sensor.fault === "garbled" ? 1 : 0, 0xff);
    return Buffer.concat([head(Status.done), bytes, noise, head(Status.done)]);
  };

  const line = hardware.uart.attach(
    { tx: pinNumber(tx), rx: pinNumber(rx) },
    {
      receive(bytes, rate) {
        if (rate !== baud || sensor.fault === "missing") return;
        received = Buffer.concat([received, bytes]);
        // A command is 0x56, the module's number, a code, a length and that much data.
        if (received.length < 4 || received.length < 4 + received[3]) return;
        if (received[0] === 0x56 && received[1] === 0) line.send(answer(received[2], received.subarray(4)));
        received = Buffer.alloc(0);
      },
    },
  );
}
