import { type ChipName, chips, DAC_PINS } from "../simulator/hardware/chips";

/** What a part does with a pin. "pwm" is at the firmware's own 5 kHz; "servo" is at 50 Hz. */
export type Need = "input" | "button" | "output" | "pwm" | "servo";

interface Layout {
  title: string;
  /** Numbers below the highest that have no pad. */
  gaps: number[];
  flash: [first: number, last: number];
  /** The UART that the firmware's console is on. */
  console: number[];
  usb: number[];
}

// From the GPIO tables in Espressif's ESP-IDF guide.
export const layouts: Record<ChipName, Layout> = {
  esp32: { title: "ESP32", gaps: [20, 24, 28, 29, 30, 31], flash: [6, 11], console: [1, 3], usb: [] },
  esp32c3: { title: "ESP32-C3", gaps: [], flash: [12, 17], console: [], usb: [18, 19] },
  esp32s3: { title: "ESP32-S3", gaps: [22, 23, 24, 25], flash: [26, 32], console: [], usb: [19, 20] },
};

/** Why a pin cannot do a job, as the end of a sentence about the pin. */
export function pinFault(chipName: ChipName, pin: number, need: Need): string | undefined {
  const chip = chips[chipName];
  const { title, gaps, flash, console } = layouts[chipName];
  const drives = need !== "input" && need !== "button";
  if (!Number.isInteger(pin) || pin < 0 || pin >= chip.pinCount || gaps.includes(pin))
    return `does not exist on the ${title}`;
  if (pin >= flash[0] && pin <= flash[1]) return `is wired to the ${title}'s flash memory`;
  if (console.includes(pin)) return `is the ${title}'s serial line, which flashing needs`;
  if (drives && chip.inputOnlyPins.includes(pin)) return `is input-only on the ${title}`;
  if (drives && chip.negatedPins.includes(pin))
    return `is the ${title}'s BOOT pin, which the firmware inverts`;
  if ((need === "pwm" || need === "servo") && DAC_PINS.includes(pin))
    return "has no PWM: the firmware drives it as a DAC";
  if (need === "button" && chip.unwatchablePins.includes(pin))
    return `cannot be watched for changes by the ${title}'s firmware`;
}
