import { readFileSync } from "node:fs";

/** The lines of a script that Espruino runs as written, less its comments and indentation. */
export function plainScriptLines(path: string): string[] {
  const lines = readFileSync(path, "latin1").split("\n");
  return lines.map((line) => line.trim()).filter((line) => !/^\/[/*]/.test(line));
}
