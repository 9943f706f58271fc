import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { buildFile, describeOnRuntimes, start } from "../support/board";

const root = join(__dirname, "../..");
const guide = join(root, "examples/usage-guide.ts");
const ok = { content: [{ type: "text", text: "true" }], isError: false };

describeOnRuntimes("the usage guide", (runtime) => {
  test("its four requests, as printed, get the right replies", async () => {
    const { rpc } = await start(runtime, buildFile(guide));
    const list = await rpc.exchange(
      '{ "jsonrpc": "2.0", "method": "tools/list", "params": { "cursor": "" }, "id": 1 }',
    );
    expect(list.id).toBe(1);
    expect(list.result.nextCursor).toBeUndefined();
    expect(list.result.tools.find(({ name }) => name === "self.speaker.configure").inputSchema).toEqual({
      type: "object",
      properties: {
        volume: { type: "integer", minimum: 0, maximum: 100, description: "音量サイズ、範囲0-100" },
        enabled: { type: "boolean", default: true, description: "機能を有効にするかどうか" },
        message: { type: "string", default: "", description: "表示するテキスト内容" },
      },
      required: ["volume"],
    });
    const calls = [
      '"name": "self.chassis.go_forward", "arguments": {}',
      '"name": "self.chassis.switch_light_mode", "arguments": { "light_mode": 3 }',
      '"name": "self.camera.set_camera_flipped", "arguments": {}',
    ];
    for (const [index, params] of calls.entries()) {
      const id = index + 2;
      const reply = await rpc.exchange(
        `{ "jsonrpc": "2.0", "method": "tools/call", "params": { ${params} }, "id": ${id} }`,
      );
      expect(reply).toEqual({ jsonrpc: "2.0", id, result: ok });
    }
    expect(await rpc.text("self.chassis.get_light_mode")).toBe("3");
  });

  test("the official client lists and calls its examples through `run`", async () => {
    const args = [
      join(root, "dist/host/cli/main.js"),
      "run",
      guide,
      ...(runtime.path ? ["--runtime", runtime.path] : []),
    ];
    const transport = new StdioClientTransport({ command: process.execPath, args, stderr: "pipe" });
    let stderr = "";
    transport.stderr!.on("data", (data) => (stderr += data));
    const client = new Client({ name: "test", version: "1" });
    await client.connect(transport);
    const text = async (name, args = {}) =>
      (await client.callTool({ name, arguments: args })).content[0].text;
    try {
      const { tools } = await client.listTools();
      expect(tools.find(({ name }) => name === "self.dog.forward")!.description).toBe("ロボットが前方に移動");
      expect(await text("self.debug.test")).toBe("テスト完了");
      expect(await text("self.dog.forward")).toBe("true");
      expect(await text("self.light.set_rgb", { r: 1, g: 2, b: 3 })).toBe("true");
      expect(await text("self.servo.set_angle", { angle: 45 })).toBe("true");
      expect(await text("self.servo.set_angle", { angle: 181 })).toBe(
        'Invalid argument "angle": it takes an integer from 0 to 180',
      );
      expect(await text("self.speaker.configure", { volume: 5 })).toBe(
        '{"volume":5,"enabled":true,"message":""}',
      );
    } finally {
      await client.close();
    }
    expect(stderr).toContain("I (MCP) テストツールが呼び出されました");
  });
});

describeOnRuntimes("the guide's questions", (runtime) => {
  test("a tool comes and goes while a slow one runs", async () => {
    const { rpc } = await start(
      runtime,
      buildFile(join(root, "examples/live-tools.ts"), { typeCheck: true }),
    );
    const slow = rpc.text("self.timer.wait", { seconds: 1 });
    await rpc.text("self.heater.enable", { on: true });
    expect(await rpc.text("self.heater.set_power", { power: 80 })).toBe("true");
    await rpc.text("self.heater.enable", { on: false });
    await expect(rpc.text("self.heater.set_power", { power: 1 })).rejects.toThrow("Unknown tool");
    expect(await slow).toBe("Time is up");
  });
});
