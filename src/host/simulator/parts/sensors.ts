import type { Hardware } from "../hardware/hardware";
import { addPart } from "./add-part";
import { type Declared, pinNumber } from "./declarations";
import type { PartInput } from "./state";

export function attachButton(hardware: Hardware, { name, pin }: Declared<"button">): void {
  let pressed = false;
  addPart(hardware, {
    id: name,
    kind: "button",
    state: () => ({ pressed }),
    describe: () => (pressed ? "pressed" : "released"),
    input(input) {
      pressed = input.pressed ?? pressed;
      hardware.pins.drive(pinNumber(pin), pressed ? 0 : undefined);
    },
  });
}

/** A share of full scale as the SHT3x sends it: sixteen bits, then their CRC-8. */
function sht3xWord(share: number): number[] {
  const word = Math.round(Math.min(1, Math.max(0, share)) * 65535);
  const bytes = [word >> 8, word & 0xff];
  let crc = 0xff;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc & 0x80 ? (crc << 1) ^ 0x31 : crc << 1) & 0xff;
  }
  return [...bytes, crc];
}

export function attachSht3x(hardware: Hardware, { name, bus, address }: Declared<"sht3x">): void {
  const air: PartInput & { celsius: number; humidity: number } = { celsius: 22.5, humidity: 45 };
  let result: Buffer | undefined;
  addPart(hardware, {
    id: name,
    kind: "thermometer",
    state: () => ({ celsius: air.celsius, humidity: air.humidity }),
    describe: ({ celsius, humidity }) => `${celsius} °C, ${humidity}% humidity`,
    input: (input) => Object.assign(air, input),
  });
  hardware.i2c.attach(
    { bus, address },
    {
      write(bytes) {
        if (air.fault === "missing" || bytes.toString("hex") !== "2400") throw new Error("Not acknowledged");
        result = Buffer.from([...sht3xWord((air.celsius + 45) / 175), ...sht3xWord(air.humidity / 100)]);
        if (air.fault === "garbled") result[0] ^= 0x10;
      },
      read(count) {
        // A result can be read once.
        const bytes = result;
        result = undefined;
        if (!bytes || air.fault === "stalled") throw new Error("Not acknowledged");
        return bytes.subarray(0, count);
      },
    },
  );
}
