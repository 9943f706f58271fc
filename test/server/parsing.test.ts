import { buildSource, describeOnRuntimes, start } from "../support/board";

const source = `
  import { McpServer, Property, PropertyList, kPropertyTypeString } from "espruino-mcp";
  import { serial } from "espruino-mcp/serial";
  const server = McpServer.GetInstance();
  server.AddTool("self.text.sum", "", PropertyList([Property("text", kPropertyTypeString)]), ({ text }) => E.CRC32(text));
  server.Connect(serial());`;

describeOnRuntimes("a message", (runtime) => {
  test("of 2 KB of Chinese arrives whole, raw or escaped", async () => {
    const { rpc } = await start(runtime, buildSource(source));
    const text = "把灯调成红色".repeat(114);
    const raw = JSON.stringify({
      jsonrpc: "2.0",
      id: 1,
      method: "tools/call",
      params: { name: "self.text.sum", arguments: { text } },
    });
    const escaped = raw.replace(/[^ -~]/g, (each) => `\\u${each.charCodeAt(0).toString(16)}`);
    for (const message of [raw, escaped]) {
      const { result } = await rpc.exchange(message);
      expect(result.content[0].text >>> 0).toBe(require("node:zlib").crc32(text));
    }
  });

  test("with a member named __proto__ is refused however that is spelt, and the word is fine as text", async () => {
    const { rpc } = await start(runtime, buildSource(source));
    const keys = [
      '"__proto__"',
      "'__proto__'",
      '"__proto__"/**/',
      '"\\u005f\\u005fproto__"',
      '"_\\_\\proto__"',
      '"\\x5f_proto__"',
    ];
    for (const key of keys) {
      const { error } = await rpc.exchange(`{"jsonrpc":"2.0","id":1,"method":"ping",${key}:"abcdefghij"}`);
      expect([key, error?.code]).toEqual([key, -32700]);
    }
    const text = '"__proto__": C:\\x';
    expect(+(await rpc.text("self.text.sum", { text })) >>> 0).toBe(require("node:zlib").crc32(text));
  });

  test("with a string out of place is refused, at each length near the firmware's limit", async () => {
    const { rpc } = await start(runtime, buildSource(source));
    for (let length = 58; length < 70; length++) {
      for (const message of [`1"${"x".repeat(length)}`, `{"id":1 "${"x".repeat(length)}"}`]) {
        const { error } = await rpc.exchange(message);
        expect(error.code).toBe(-32700);
        // These words are the guard's: the firmware's parser never saw the text.
        if (length > 62) expect(error.message).toMatch(/does not end|Unexpected string/);
      }
    }
  });
});
