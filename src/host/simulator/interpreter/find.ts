import { accessSync, constants, statSync } from "node:fs";
import { delimiter, resolve } from "node:path";

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The full path of a program, given as a path or as a name on PATH. */
export function findProgram(name: string): string | undefined {
  const folders = name.includes("/") ? ["."] : [...(process.env.PATH ?? "").split(delimiter), "."];
  return folders.map((folder) => resolve(folder, name)).find(isProgram);
}

/** The real interpreter, where this machine has one: `ESPRUINO_BIN`, or `espruino-host` on PATH. */
export function findInterpreter(): string | undefined {
  return process.env.ESPRUINO_BIN || findProgram("espruino-host");
}
