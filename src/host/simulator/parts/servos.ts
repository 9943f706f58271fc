import type { Hardware } from "../hardware/hardware";
import { addPart } from "./add-part";
import { type Declared, type PinName, pinNumber } from "./declarations";
import { onPca9685Pulse } from "./pca9685";
import type { ServoState } from "./state";

const REPORT_EVERY_MS = 50;
/** A servo follows pulses only at about this rate. */
const [MIN_HZ, MAX_HZ] = [40, 70];

/** Hears of the signal on a servo's wire. */
export type PulseListener = (microseconds: number, hz: number) => void;

function onPinPulse(hardware: Hardware, pin: PinName, listener: PulseListener): void {
  hardware.pins.onOutput(pinNumber(pin), (output) =>
    output.mode === "pwm" ? listener((output.duty * 1e6) / output.hz, output.hz) : listener(0, 0),
  );
}

/** Turns `servo` to where the pulses say, as far as its end stops allow. */
function follow(servo: ServoState, [min, max]: number[], range: number, changed: () => void): PulseListener {
  return (microseconds, hz) => {
    servo.pulse = hz >= MIN_HZ && hz <= MAX_HZ ? Math.round(microseconds) : 0;
    const share = Math.min(1, Math.max(0, (microseconds - min) / (max - min)));
    if (servo.pulse) servo.angle = Math.round(share * range);
    changed();
  };
}

export function attachServo(hardware: Hardware, declared: Declared<"servo">): void {
  const servo: ServoState = { angle: null, pulse: 0 };
  const changed = addPart(hardware, {
    id: declared.name,
    kind: "servo",
    state: () => ({ ...servo }),
    describe: ({ angle, pulse }) => (pulse ? `${angle}° (${pulse} µs)` : "released"),
    reportEveryMs: REPORT_EVERY_MS,
  });
  const listener = follow(servo, declared.pulses, declared.range, changed);
  if (declared.controller) onPca9685Pulse(hardware, declared.controller, Number(declared.pin), listener);
  else onPinPulse(hardware, declared.pin, listener);
}

export function attachDog(hardware: Hardware, dog: Declared<"dog">): void {
  const legs = dog.pins.map((): ServoState => ({ angle: null, pulse: 0 }));
  const changed = addPart(hardware, {
    id: dog.name,
    kind: "dog",
    state: () => ({ legs: structuredClone(legs) }),
    describe: () =>
      legs.some((leg) => leg.pulse)
        ? `legs at ${legs.map((leg) => `${leg.angle ?? "?"}°`).join(" ")}`
        : "released",
    reportEveryMs: REPORT_EVERY_MS,
  });
  // The legs get their first pulses one after another.
  const posed = (): unknown => legs.every((leg) => leg.angle !== null) && changed();
  dog.pins.forEach((pin, i) => onPinPulse(hardware, pin, follow(legs[i], [500, 2500], 180, posed)));
}
