import { move, type Mover } from "./motion";
import type { PwmChannel } from "./pca9685";

export interface ServoSetup {
  /** A pin, or a channel of a PCA9685. */
  pin: Pin | PwmChannel;
  /** The angles that it may be sent to, in degrees: 0 and `range` unless given. */
  minAngle?: number;
  maxAngle?: number;
  /** Degrees added to every angle, for a horn that is not fitted straight. */
  trim?: number;
  /** The pulses at the two ends of its travel, in microseconds: 500 and 2500 unless given. */
  minPulse?: number;
  maxPulse?: number;
  /** The degrees between those ends, 180 unless given. */
  range?: number;
  /** Keeps the pulses on when idle, for a servo that bears a load. */
  hold?: boolean;
  /** Uses the firmware's software PWM even while hardware PWM is free. */
  soft?: boolean;
}

const PERIOD_US = 20000;
/** Under one period: the firmware sets a pin's timer up anew at each write, which is best done between pulses. */
const TICK_MS = 16;
/** Long enough for a common servo to cross its whole travel. */
const RELEASE_AFTER_MS = 600;

const HARDWARE_PWM = { freq: 50 };
const SOFTWARE_PWM = { freq: 50, soft: true };
let hardwarePinsTaken = 0;

/** One servo's output: angles in, pulses out. */
export class ServoOutput implements Mover {
  /** The last angle sent; undefined until it first moves. */
  declare angle: number | undefined;
  declare _endMotion: Mover["_endMotion"];
  declare _pin: Pin | number;
  declare _output: (pin: never, duty: number, options?: object) => void;
  declare _pwm: object | undefined;
  declare _dutyAtZero: number;
  declare _dutyPerDegree: number;
  declare _min: number;
  declare _max: number;
  declare _from: number;
  declare _to: number;
  declare _hold: boolean | undefined;
  declare _releaseTimer: number | undefined;

  /** It sends no pulse until it is first moved, and is taken to stand at `neutral` until then. */
  constructor(setup: ServoSetup, neutral: number) {
    const range = setup.range ?? 180;
    const trim = setup.trim ?? 0;
    const minPulse = setup.minPulse ?? 500;
    this._dutyPerDegree = ((setup.maxPulse ?? 2500) - minPulse) / range / PERIOD_US;
    this._dutyAtZero = minPulse / PERIOD_US + trim * this._dutyPerDegree;
    this._min = Math.max(setup.minAngle ?? 0, -trim);
    this._max = Math.min(setup.maxAngle ?? range, range - trim);
    this._to = neutral;
    if (setup.hold) this._hold = true;

    const channel = setup.pin as PwmChannel;
    if (channel._writeDuty) {
      this._pin = channel.channel;
      this._output = channel._writeDuty;
      return;
    }
    this._pin = setup.pin as Pin;
    this._output = analogWrite;
    // The firmware gives three pins a frequency of their own, on LEDC channels 5 to 7. A C3's last is 5.
    if (setup.soft || hardwarePinsTaken >= (process.env.BOARD.indexOf("C3") < 0 ? 3 : 1)) {
      this._pwm = SOFTWARE_PWM;
    } else {
      hardwarePinsTaken++;
      this._pwm = HARDWARE_PWM;
      // Hardware PWM cuts the duty down to ten bits; half a step more makes that the nearest.
      this._dutyAtZero += 0.5 / 1024;
    }
  }

  _rest(): void {
    if (!this._hold) this._releaseTimer = setTimeout(() => this.stop(), RELEASE_AFTER_MS);
  }

  /** Stops where it is, and ends the pulses unless it holds. */
  stop(): boolean {
    if (this._endMotion) this._endMotion(false);
    if (this._cancelRelease()) this._output(this._pin as never, 0, this._pwm);
    return true;
  }

  _cancelRelease(): boolean {
    const timer = this._releaseTimer;
    if (timer) clearTimeout(timer);
    this._releaseTimer = undefined;
    return !!timer;
  }
}

/** Milliseconds, then the angle that each servo reaches in that time. A servo with no angle stays put. */
export type Keyframe = number[];

/** Moves servos in step through `frames`. */
export function playKeyframes(servos: ServoOutput[], frames: Keyframe[]): Promise<boolean> {
  let next = 0;
  let start = 0;
  let end = 0;
  servos.forEach((servo) => {
    servo._cancelRelease();
    servo._to = servo.angle ?? servo._to;
  });
  const advance = () => {
    const frame = frames[next++];
    start = end;
    end += frame[0];
    servos.forEach((servo, i) => {
      servo._from = servo._to;
      servo._to = E.clip(frame[i + 1] ?? servo._to, servo._min, servo._max);
    });
  };

  return move(servos, TICK_MS, (elapsed) => {
    while (elapsed >= end && next < frames.length) advance();
    const share = elapsed < end ? (elapsed - start) / (end - start) : 1;
    for (const servo of servos) {
      servo.angle = servo._from + (servo._to - servo._from) * share;
      servo._output(servo._pin as never, servo._dutyAtZero + servo.angle * servo._dutyPerDegree, servo._pwm);
    }
    return elapsed < end;
  });
}
