import { McpServer, Property, PropertyList, kPropertyTypeInteger } from "../index";
import { onHalt } from "../platform/halt";
import { MAX_MOTION_MS } from "./motion";
import { parts, type PartOptions } from "./part";
import type { PwmChannel } from "./pca9685";
import { ServoOutput, playKeyframes, type ServoSetup } from "./servo-motion";

export interface ServoOptions extends PartOptions, ServoSetup {}

/** A class, since a robot may have a dozen and they then share their methods. */
class Servo extends ServoOutput {
  /** Resolves to true once there, or to false if interrupted. An angle past a limit stops at the limit. */
  setAngle(args: { angle: number; duration_ms?: number }): Promise<boolean> {
    return moveServos([this], [args.angle], args.duration_ms);
  }

  getState(): { angle: number | null } {
    return { angle: this.angle === undefined ? null : Math.round(this.angle) };
  }
}
export type { Servo };

/** A hobby servo. It stays limp until it is first moved, and goes limp again when idle unless it holds. */
export function servo(options: ServoOptions): Servo {
  const name = options.name ?? "servo";
  const min = options.minAngle ?? 0;
  const max = options.maxAngle ?? options.range ?? 180;
  const part = new Servo(options, (min + max) / 2);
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
  addServoTools(name, part, min, max, options.tools);
  return (parts[name] = part);
}

// Apart from servo(), so that the handlers do not keep its options in memory.
function addServoTools(name: string, part: Servo, min: number, max: number, tools?: boolean): void {
  const stop = () => part.stop();
  onHalt(stop);
  if (tools === false) return;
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
  server.AddTool(`self.${name}.stop`, `Stop the ${name} where it is.`, PropertyList(), stop);
}

/** Moves several servos so that they set off and arrive together. */
export function moveServos(servos: Servo[], angles: number[], durationMs?: number): Promise<boolean> {
  const frame = [E.clip(durationMs ?? 0, 0, MAX_MOTION_MS)].concat(angles);
  if (angles.length !== servos.length || !frame.every((value) => isFinite(value)))
    throw new Error("Each servo needs an angle in degrees, and the move a time in milliseconds");
  return playKeyframes(servos, [frame]);
}
