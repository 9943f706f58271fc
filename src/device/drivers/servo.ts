import { McpServer, Property, PropertyList, kPropertyTypeInteger } from "../index";
import { MAX_MOTION_MS } from "./motion";
import { parts, type PartOptions } from "./part";
import type { PwmChannel } from "./pca9685";
import { playKeyframes, servoOutput, stopServo, type ServoOutput, type ServoSetup } from "./servo-motion";

export interface ServoOptions extends PartOptions, ServoSetup {}

export interface Servo {
  /** Resolves to true once there, or to false if interrupted. An angle past a limit stops at the limit. */
  setAngle(args: { angle: number; duration_ms?: number }): Promise<boolean>;
  /** Stops it where it is, and lets it go limp unless it holds. */
  stop(): boolean;
  /** The angle is null until it first moves. */
  getState(): { angle: number | null };
}

// A robot may have a dozen servos, so they share their methods.
const methods: Servo & ThisType<Servo & ServoOutput> = {
  setAngle(args) {
    return moveServos([this], [args.angle], args.duration_ms);
  },
  stop() {
    stopServo(this);
    return true;
  },
  getState() {
    return { angle: this._angle === undefined ? null : Math.round(this._angle) };
  },
};

/** A hobby servo. It stays limp until it is first moved, and goes limp again when idle unless it holds. */
export function servo(options: ServoOptions): Servo {
  const name = options.name ?? "servo";
  const min = options.minAngle ?? 0;
  const max = options.maxAngle ?? options.range ?? 180;
  const part = Object.setPrototypeOf(servoOutput(options, (min + max) / 2), methods) as Servo & ServoOutput;
  if (typeof virtualPart === "function")
    virtualPart({
      kind: "servo",
      name,
      pin: part._pin,
      controller: (options.pin as PwmChannel).controller,
      soft: options.soft,
      limits: [min, max],
      pulses: [options.minPulse ?? 500, options.maxPulse ?? 2500],
      range: options.range ?? 180,
    });
  if (options.tools !== false) addServoTools(name, part, min, max);
  return (parts[name] = part);
}

// Apart from servo(), so that the handlers do not keep its options in memory.
function addServoTools(name: string, part: Servo, min: number, max: number): void {
  const server = McpServer.GetInstance();
  server.AddTool(
    `self.${name}.set_angle`,
    `Turn the ${name} to an angle. Returns true when done, or false if another command interrupted it.`,
    PropertyList([
      Property("angle", kPropertyTypeInteger, min, max, "Degrees"),
      Property(
        "duration_ms",
        kPropertyTypeInteger,
        0,
        0,
        MAX_MOTION_MS,
        "How long the move takes; 0 is at full speed",
      ),
    ]),
    (args) => part.setAngle(args),
  );
  server.AddTool(`self.${name}.stop`, `Stop the ${name} where it is.`, PropertyList(), () => part.stop());
}

/** Moves several servos so that they set off and arrive together. */
export function moveServos(servos: Servo[], angles: number[], durationMs?: number): Promise<boolean> {
  const frame = [E.clip(durationMs ?? 0, 0, MAX_MOTION_MS)].concat(angles);
  if (angles.length !== servos.length || !frame.every((value) => isFinite(value)))
    throw new Error("Each servo needs an angle in degrees, and the move a time in milliseconds");
  return playKeyframes(servos as (Servo & ServoOutput)[], [frame]);
}
