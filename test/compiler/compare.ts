// Runs an app of programs in Node and on a board, and gives each one's output by name.
import { readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import ts from "typescript";
import { start } from "../support/board";

function byName(lines: string[]) {
  const results = lines
    .flatMap((line) => line.split("\n"))
    .map((line) => /^@(.*?): ?(.*)$/.exec(line.trim()));
  return Object.fromEntries(results.flatMap((match) => (match ? [[match[1], match[2]]] : [])));
}

/** TypeScript's own compiler makes the reference, so it shares no code with the build. */
export function runInNode(entry: string): Promise<Record<string, string>> {
  const compilerOptions = {
    module: ts.ModuleKind.CommonJS,
    target: ts.ScriptTarget.ES2022,
    useDefineForClassFields: false,
  };
  return new Promise((finish) => {
    const lines: string[] = [];
    const console = { log: (line) => (line === "@end" ? finish(byName(lines)) : lines.push(line)) };
    function load(file: string) {
      const { outputText } = ts.transpileModule(readFileSync(file, "utf8"), { compilerOptions });
      const exports = {};
      const require = (path) => load(`${resolve(dirname(file), path)}.ts`);
      new Function("exports", "require", "console", outputText)(exports, require, console);
      return exports;
    }
    load(entry);
  });
}

export async function runOnBoard(runtime, build): Promise<Record<string, string>> {
  const board = await start(runtime, build);
  await board.waitForLog(/@end|Uncaught/);
  await board.stop();
  const lines = board.logs.map(({ text }) => text);
  if (!lines.some((line) => line.includes("@end"))) throw new Error(lines.slice(-8).join("\n"));
  return byName(lines);
}
