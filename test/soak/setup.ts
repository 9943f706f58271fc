// What the soak's tests share: their size, their app and their runtime.
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { interpreter, simulator, type TestBoard } from "../support/board";
import { brokerKinds } from "../support/broker";
import { rigKinds } from "../transports/rigs";

/** SOAK is the number of calls on each transport, and of generated inputs in all. */
export const SIZE = Number(process.env.SOAK ?? 600);
export const SEED = Number(process.env.SOAK_SEED ?? 1);
export const TIME_LIMIT_MS = 120_000 + SIZE * 100;

/** The interpreter decides, so the simulator runs these tests only where there is none. */
export const runtime = interpreter ?? simulator;

const broker = brokerKinds.at(-1);
/** Each transport once, with one broker. `xiaozhi()` only chooses among the others. */
export const kinds = rigKinds.filter(
  ({ name }) => name !== "xiaozhi" && (!/ on /.test(name) || name.endsWith(broker)),
);

/** The quick slice leaves out, from the slower tests, the transports that only add an envelope to another. */
export const sample = <Kind extends { name: string }>(all: Kind[]) =>
  all.filter(({ name }) => process.env.SOAK || !/^xiaozhi(WebSocket|Mqtt)/.test(name));

export const PUBLIC_TOOLS = 9;

export const soakApp = (imports: string, connect: string) => `
  import { secret } from "espruino-mcp";
  import { server } from ${JSON.stringify(join(__dirname, "tools"))};
  ${imports}
  const link = JSON.parse(secret("LINK") || "{}");
  ${connect}
`;

export const withMotor = (imports: string, connect: string) =>
  soakApp(
    `${imports} import { motor } from "espruino-mcp/drivers";`,
    `motor({ in1: D32, in2: D33 }); ${connect}`,
  );

export const text = (message: object, id: unknown = 1) => JSON.stringify({ jsonrpc: "2.0", id, ...message });

export const call = (name: string, args: object = {}) => ({
  method: "tools/call",
  params: { name, arguments: args },
});

/** Fails with `what`, rather than leave a hung board to the test's long time limit. */
export async function inTime<T>(promise: Promise<T>, what: () => string): Promise<T> {
  let timer: NodeJS.Timeout;
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Error(`Waited in vain for ${what()}`)), 30_000);
  });
  return Promise.race([promise, late]).finally(() => clearTimeout(timer));
}

/** Free variables at rest; 0 on the simulator. A single reading can catch a timer in mid-flight. */
export async function freeAtRest(board: TestBoard): Promise<number> {
  let free = 0;
  for (let reading = 0; runtime.path && reading < 4; reading++) {
    await sleep(100);
    free = Math.max(free, (await board.memory())!.free);
  }
  return free;
}

/** Fills the board's memory, where the runtime has a limit. */
export async function holdAllBut(board: TestBoard, free: number) {
  const spare = ((await board.memory())?.free ?? 0) - free;
  await board.evaluate(`global.held=global.held||[];for(var n=${spare};n>0;n--)held.push(0);0`);
}

/** The aborts that the board has logged since the last look. */
export const aborts = (board: TestBoard) =>
  board.logs.splice(0).filter(({ text }) => text.includes("The interpreter reports"));

/** A run at a chosen size prints its figures. */
export function report(line: string) {
  if (process.env.SOAK) process.stderr.write(`[${runtime.name}] ${line}\n`);
}
