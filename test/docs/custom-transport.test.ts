// Runs the transport that docs/transports.md shows. A tool feeds its port, and the log is what it writes.
import { buildSource, describeOnRuntimes, Rpc, start } from "../support/board";
import { allSnippets } from "./snippets";

const { code } = allSnippets().find(({ name }) => name === "uart.ts");

const APP = `${code}
  import { kPropertyTypeString, Property, PropertyList, sleep } from "espruino-mcp";
  import { serial } from "espruino-mcp/serial";
  const server = McpServer.GetInstance();
  let receive;
  const port = { on: (_event, listener) => (receive = listener), write: (line) => console.log("wire " + line) };
  server.Connect(uart(port as never));
  server.Connect(serial());
  server.AddTool("self.wire.send", "", PropertyList([Property("bytes", kPropertyTypeString)]), ({ bytes }) => receive(bytes));
  server.AddTool("self.test.slow", "", PropertyList(), async (_, call) => {
    call.progress(1);
    await sleep(50);
    server.RemoveTool("self.test.slow");
    return "遅い on " + call.transport;
  });
  server.AddTool("self.test.large", "", PropertyList(), () => "x".repeat(2100));`;

describeOnRuntimes("the custom transport of the docs", (runtime) => {
  test("carries replies, progress and list changes, a line each", async () => {
    const board = await start(runtime, buildSource(APP));
    const send = (bytes) => board.rpc.request("tools/call", { name: "self.wire.send", arguments: { bytes } });
    const wire = new Rpc((line) => [line.slice(0, 20), `${line.slice(20)}\n`].forEach(send));
    board.on("log", ({ text }) => text.startsWith("wire ") && wire.receive(text.slice(5).trim()));

    expect((await wire.request("tools/list")).result.tools).toHaveLength(3);
    const progress = wire.next(({ method }) => method === "notifications/progress");
    const changed = wire.next(({ method }) => method === "notifications/tools/list_changed");
    const slow = await wire.request("tools/call", { name: "self.test.slow", _meta: { progressToken: "p" } });
    expect(slow.result.content).toEqual([{ type: "text", text: "遅い on uart" }]);
    expect((await progress).params).toEqual({ progressToken: "p", progress: 1 });
    await changed;
    const large = await wire.request("tools/call", { name: "self.test.large" });
    expect(large.result).toMatchObject({
      isError: true,
      content: [{ text: expect.stringContaining("2048") }],
    });
  });
});
