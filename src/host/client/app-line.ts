import { buildApp } from "../compiler";
import { loadSecrets } from "../flash/secrets";
import { VirtualBoard } from "../simulator";
import type { Line, LineOptions } from "./line";

/** The serial line of a virtual board that runs the app. Its log goes to `onLog`, with stacks mapped to the source. */
export async function openAppLine(
  entry: string,
  { runtime, secretsFile, onLog }: LineOptions,
): Promise<Line> {
  const build = await buildApp(entry);
  const { secrets, warnings } = loadSecrets(entry, build, process.env, secretsFile);
  for (const warning of [...build.warnings, ...warnings]) onLog?.(`warning: ${warning}`, "warning");
  const board = new VirtualBoard(build, { runtime, secrets });
  board.on("log", ({ text, level }) => onLog?.(text, level));
  await board.restart();
  board.on("exit", (reason) => {
    if (reason) onLog?.(`The virtual board stopped: ${reason}`, "error");
    board.serial.destroy();
  });
  return { name: entry, stream: board.serial, close: () => board.stop() };
}
