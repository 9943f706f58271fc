// The commands are those of xiaozhi's esp_sparkbot_board.cc. The timings come from the base's own firmware.
import { McpServer, Property, PropertyList, kPropertyTypeInteger } from "../index";
import { onHalt } from "../platform/halt";
import { MAX_MOTION_MS, move, type Mover } from "./motion";
import { parts, type PartOptions } from "./part";

export interface ChassisOptions extends PartOptions {
  uart: Serial;
  /** The board's pins. */
  tx: Pin;
  rx: Pin;
}

export interface Chassis {
  /**
   * `x` turns, from -1 (left) to 1; `y` drives, from -1 (back) to 1.
   * Resolves to true when the time is up, or to false if it was interrupted.
   */
  drive(x: number, y: number, durationMs?: number): Promise<boolean>;
  stop(): boolean;
  dance(): boolean;
  switchLightMode(args: { light_mode: number }): boolean;
  getState(): { moving: boolean; light_mode: number };
}

/** Commands have no terminator: the base takes 20 ms of silence as the end of one, and drops what follows sooner. */
const COMMAND_GAP_MS = 40;
/** The base stops by itself after about 500 ms without a drive command. */
const REPEAT_MS = 200;
const DEFAULT_DRIVE_MS = 500;
const STOP = "x0.0 y0.0";

/** SparkBot's tracked base, which has a controller of its own on a UART. */
export function sparkbotChassis(options: ChassisOptions): Chassis {
  const name = options.name ?? "chassis";
  if (typeof virtualPart === "function")
    virtualPart({ kind: "chassis", name, tx: options.tx, rx: options.rx });
  options.uart.setup(115200, { tx: options.tx, rx: options.rx });
  // The base echoes every command, and the firmware would keep what nobody listens to.
  options.uart.on("data", () => {});

  let lightMode = 2;
  let dancing = false;
  // Only the newest command of each kind waits for its turn, and motion goes first.
  let nextMotion = "";
  let nextLight = "";
  let quietSince = 0;
  let timer: number | undefined;
  const flush = () => {
    if (timer) clearTimeout(timer);
    timer = undefined;
    if (Math.abs(getTime() * 1000 - quietSince) >= COMMAND_GAP_MS) {
      options.uart.write(nextMotion || nextLight);
      quietSince = getTime() * 1000;
      if (nextMotion) nextMotion = "";
      else nextLight = "";
    }
    if (nextMotion || nextLight) timer = setTimeout(flush, COMMAND_GAP_MS / 4);
    return true;
  };
  const sendMotion = (command: string) => {
    dancing = command === "d1";
    nextMotion = command;
    return flush();
  };
  const mover: Mover = { _rest: () => sendMotion(STOP) };

  const part: Chassis = {
    drive: (x, y, durationMs) => {
      const command = "x" + E.clip(x, -1, 1).toFixed(1) + " y" + E.clip(y, -1, 1).toFixed(1);
      const duration = Math.min(durationMs ?? DEFAULT_DRIVE_MS, MAX_MOTION_MS);
      const tickMs = duration / Math.ceil(duration / REPEAT_MS);
      return move([mover], tickMs, (elapsed) => elapsed < duration - tickMs / 2 && sendMotion(command));
    },
    stop: () => {
      if (mover._endMotion) mover._endMotion(false);
      else if (dancing || nextMotion) sendMotion(STOP);
      return true;
    },
    dance: () => {
      const end = mover._endMotion;
      mover._endMotion = undefined;
      if (end) end(false);
      return sendMotion("d1");
    },
    switchLightMode: (args) => {
      lightMode = args.light_mode;
      nextLight = "w" + lightMode;
      return flush();
    },
    getState: () => ({ moving: !!mover._endMotion, light_mode: lightMode }),
  };
  part.switchLightMode({ light_mode: lightMode });
  onHalt(part.stop);

  if (options.tools !== false) {
    const server = McpServer.GetInstance();
    const addDriveTool = (action: string, x: number, y: number) =>
      server.AddTool(
        `self.${name}.${action}`,
        `Make the ${name} ${action.replace("_", " ")} for a time. ` +
          "Returns true when done, or false if another command interrupted it.",
        PropertyList([Property("duration_ms", kPropertyTypeInteger, DEFAULT_DRIVE_MS, 100, MAX_MOTION_MS)]),
        (args) => part.drive(x, y, args.duration_ms),
      );
    addDriveTool("go_forward", 0, 1);
    addDriveTool("go_back", 0, -1);
    addDriveTool("turn_left", -1, 0);
    addDriveTool("turn_right", 1, 0);
    server.AddTool(`self.${name}.stop`, `Stop the ${name} at once.`, PropertyList(), part.stop);
    server.AddTool(`self.${name}.dance`, `Make the ${name} do a short dance.`, PropertyList(), part.dance);
    server.AddTool(
      `self.${name}.switch_light_mode`,
      `Choose the light effect of the ${name}.`,
      PropertyList([
        Property(
          "light_mode",
          kPropertyTypeInteger,
          1,
          6,
          "1 low-battery warning, 2 steady, 3 blinking, 4 slow breathing, 5 fast breathing, 6 flowing",
        ),
      ]),
      part.switchLightMode,
    );
    server.AddTool(
      `self.${name}.get_light_mode`,
      `Get the number of the light effect of the ${name}.`,
      PropertyList(),
      () => lightMode,
      { annotations: { readOnlyHint: true } },
    );
  }
  return (parts[name] = part);
}
