import { join } from "node:path";
import { buildFile, start } from "../support/board";

export const LONG_TEXT = 'A line of "text", 日本語 and 😀\n'.repeat(1500);

/** Starts app.ts once for a suite. */
export function useApp(runtime) {
  const app = {
    board: undefined,
    rpc: undefined,
    seen: async () => JSON.parse(await app.rpc.text("self.test.seen")),
  };
  beforeAll(async () => {
    const storage = new Map([["long", Buffer.from(LONG_TEXT)]]);
    app.board = await start(runtime, buildFile(join(__dirname, "app.ts")), { storage });
    app.rpc = app.board.rpc;
  });
  return app;
}

/** JSON as Python writes it. */
export function escaped(value) {
  return JSON.stringify(value).replace(
    /[\u0080-\uffff]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

export const callOf = (name, args, id = 1) => ({
  jsonrpc: "2.0",
  id,
  method: "tools/call",
  params: { name, arguments: args },
});
