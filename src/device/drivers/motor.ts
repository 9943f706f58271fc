import { McpServer, Property, PropertyList, kPropertyTypeInteger } from "../index";
import { onHalt } from "../platform/halt";
import { MAX_MOTION_MS, move, type Mover } from "./motion";
import { parts, type PartOptions } from "./part";

export interface MotorOptions extends PartOptions {
  /** The bridge's inputs. `in1` high turns the motor right; swap them if yours turns left. */
  in1: Pin;
  in2: Pin;
  /** The bridge's enable or PWM input, if it has one. The speed is then set here, and not on the inputs. */
  enable?: Pin;
}

/** `speed` is in per cent. */
type Run = { speed?: number; duration_ms?: number };

export interface Motor {
  /** Resolves to true when the time is up, or to false if it was interrupted. */
  rotateLeft(args?: Run): Promise<boolean>;
  rotateRight(args?: Run): Promise<boolean>;
  stop(): boolean;
  /** The speed in per cent, negative to the left. */
  getState(): { speed: number };
}

const DEFAULT_SPEED = 70;
const DEFAULT_RUN_MS = 1000;

/** A DC motor on an H-bridge. Every run has an end. */
export function motor(options: MotorOptions): Motor {
  const name = options.name ?? "motor";
  if (typeof virtualPart === "function")
    virtualPart({ kind: "motor", name, pins: [options.in1, options.in2], enable: options.enable });

  let speed = 0;
  const drive = (percent: number) => {
    const write = options.enable === undefined ? analogWrite : digitalWrite;
    const duty = Math.abs(percent) / 100;
    // The idle input goes low first, so that a reversal never has both high.
    write(percent < 0 ? options.in1 : options.in2, 0);
    write(percent < 0 ? options.in2 : options.in1, options.enable === undefined ? duty : Math.ceil(duty));
    if (options.enable !== undefined) analogWrite(options.enable, duty);
    speed = percent;
  };
  const mover: Mover = { _rest: () => drive(0) };
  const run = (direction: number, args: Run) => {
    const duration = Math.min(args.duration_ms ?? DEFAULT_RUN_MS, MAX_MOTION_MS);
    // One tick ends it. It is set going before the motor is.
    const done = move([mover], duration, (elapsed) => elapsed < duration / 2);
    if (mover._endMotion) drive(direction * (E.clip(args.speed ?? DEFAULT_SPEED, 0, 100) || 0));
    return done;
  };

  const part: Motor = {
    rotateLeft: (args) => run(-1, args || {}),
    rotateRight: (args) => run(1, args || {}),
    stop: () => {
      drive(0);
      if (mover._endMotion) mover._endMotion(false);
      return true;
    },
    getState: () => ({ speed }),
  };
  drive(0);
  onHalt(part.stop);

  if (options.tools !== false) {
    const server = McpServer.GetInstance();
    for (const side of ["left", "right"])
      server.AddTool(
        `self.${name}.rotate_${side}`,
        `Run the ${name} to the ${side} for a time. Returns true when done, or false if another command interrupted it.`,
        PropertyList([
          Property("speed", kPropertyTypeInteger, DEFAULT_SPEED, 1, 100, "Per cent of full speed"),
          Property("duration_ms", kPropertyTypeInteger, DEFAULT_RUN_MS, 1, MAX_MOTION_MS),
        ]),
        side === "left" ? part.rotateLeft : part.rotateRight,
      );
    server.AddTool(`self.${name}.stop`, `Stop the ${name} at once.`, PropertyList(), part.stop);
  }
  return (parts[name] = part);
}
