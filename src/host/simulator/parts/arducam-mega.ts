import type { Hardware } from "../hardware/hardware";
import { addCamera } from "./camera";
import { type Declared, pinNumber } from "./declarations";

const Register = {
  fifo: 0x04,
  reset: 0x07,
  format: 0x20,
  resolution: 0x21,
  rotation: 0x2b,
  burst: 0x3c,
  sensorId: 0x40,
  state: 0x44,
  size: 0x45,
};
const [BUSY, IDLE, CAPTURE_DONE] = [0x01, 0x02, 0x04];
const SENSOR_3MP = 0x86;
const RESOLUTIONS: Record<number, [number, number]> = {
  3: [320, 240],
  5: [640, 480],
  8: [1280, 720],
  10: [1600, 1200],
  11: [1920, 1080],
};

export function attachArducamMega(hardware: Hardware, { name, cs }: Declared<"arducamMega">): void {
  const sensor = addCamera(hardware, name);
  const registers = Buffer.alloc(128);
  let fifo: Buffer = Buffer.alloc(0);
  /** -1 stands for the dummy byte at the start of a photo's first burst. */
  let readAt = -1;
  let done = false;
  /** A command to the sensor takes a while, and one that comes too soon is lost. */
  let busy = false;
  let frame: number[] = [];

  const capture = (): void => {
    const size = RESOLUTIONS[registers[Register.resolution]];
    if (sensor.fault === "stalled" || !size) return;
    const jpeg = sensor.shoot(...size, registers[Register.rotation] === 1);
    fifo =
      registers[Register.format] === 1 && sensor.fault !== "garbled" ? jpeg : Buffer.alloc(jpeg.length, 0x55);
    registers.writeUIntLE(fifo.length, Register.size, 3);
    [readAt, done] = [-1, true];
  };
  const write = (register: number, value: number): void => {
    if (busy) return;
    if (register === Register.fifo) {
      if (value & 0x01) done = false;
      if (value & 0x02) capture();
      return;
    }
    if (register === Register.reset) registers.fill(0);
    else registers[register] = value;
    busy = true;
  };
  const read = (register: number): number => {
    if (register === Register.sensorId) return SENSOR_3MP;
    if (register !== Register.state) return registers[register];
    const state = (busy ? BUSY : IDLE) | (done ? CAPTURE_DONE : 0);
    busy = false;
    return state;
  };

  hardware.spi.attach(
    { cs: pinNumber(cs) },
    {
      select: () => (frame = []),
      transfer(byte) {
        if (sensor.fault === "missing") return 0xff;
        if (frame[0] === Register.burst) return fifo[readAt++] ?? 0;
        frame.push(byte);
        if (frame[0] & 0x80 && frame.length === 2) write(frame[0] & 0x7f, byte);
        // A register's value follows its address and one dummy byte.
        return !(frame[0] & 0x80) && frame.length === 3 ? read(frame[0]) : 0;
      },
    },
  );
}
