import type { Claim } from "../simulator/firmware/firmware";
import { type Declared, type PinName, pinNumber } from "../simulator/parts/declarations";
import type { Need } from "./pin-rules";

export interface PinUse {
  pin: number;
  need: Need;
  /** Who uses it, as messages name them. */
  user: string;
}

/** The chip's pins that a part takes for itself. Those of a shared bus are the bus's. */
export function pinsOfPart(part: Declared): PinUse[] {
  const use = (need: Need, ...pins: PinName[]): PinUse[] =>
    pins.map((pin) => ({ pin: pinNumber(pin), need, user: `"${part.name}"` }));
  switch (part.kind) {
    case "lamp":
    case "ws2812":
      return use("output", part.pin);
    case "pwmLight":
      return use("pwm", ...part.pins);
    case "servo":
      return part.controller ? [] : use("servo", part.pin);
    case "dog":
      return use("servo", ...part.pins);
    case "motor":
      return part.enable === undefined
        ? use("pwm", ...part.pins)
        : [...use("output", ...part.pins), ...use("pwm", part.enable)];
    case "button":
      return use("button", part.pin);
    case "arducamMega":
      return use("output", part.cs);
    case "chassis":
    case "vc0706":
      return [...use("output", part.tx), ...use("input", part.rx)];
    default:
      return [];
  }
}

/** The pins of the I2C and SPI buses that the app sets up. */
export function pinsOfBuses(claims: Claim[]): PinUse[] {
  const distinct = new Map(claims.map((claim) => [`${claim.pin} ${claim.use}`, claim]));
  return [...distinct.values()]
    .filter(({ use }) => /^(I2C|SPI)\d /.test(use))
    .map(({ pin, use }) => ({ pin, need: use.endsWith("miso") ? "input" : "output", user: use }));
}
