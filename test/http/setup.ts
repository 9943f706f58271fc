import { join } from "node:path";
import { buildFile, type Runtime, start } from "../support/board";
import { secrets } from "./wire";

/** Starts app.ts with the given options for `http()`. */
export async function startApp(runtime: Runtime, options: object = {}, boardOptions: object = {}) {
  const board = await start(runtime, buildFile(join(__dirname, "app.ts")), {
    secrets: { ...secrets, OPTIONS: JSON.stringify(options) },
    ...boardOptions,
  });
  return { board, port: await board.port() };
}
