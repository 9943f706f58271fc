import { once } from "node:events";
import { buildSource, type TestBoard } from "../support/board";

/** An app on one transport. `self.test.run`, or `run()`, keeps its motor going until something stops it. */
export const motorApp = (path: string, factory: string) =>
  buildSource(`
    import { McpServer, PropertyList, secret } from "espruino-mcp";
    import { motor } from "espruino-mcp/drivers";
    import { ${factory} } from "espruino-mcp/${path}";
    const server = McpServer.GetInstance();
    const wheel = motor({ in1: D32, in2: D33, tools: false });
    const keepGoing = () => void wheel.rotateLeft({ duration_ms: 10000 }).then((done) => done && keepGoing());
    let runs = 0;
    global.run = () => (keepGoing(), ++runs);
    server.AddTool("self.test.run", "Counts the runs since the boot", PropertyList(), global.run);
    server.AddTool("self.test.long", "A reply of many packets", PropertyList(), () => "${"x".repeat(7000)}");
    server.Connect(${factory}(JSON.parse(secret("LINK") || "{}")));
  `);

/** Waits until so many logs hold the text. */
export async function waitForLogs(board: TestBoard, text: string, count: number) {
  while (board.logs.filter((log) => log.text.includes(text)).length < count) await once(board, "log");
}
