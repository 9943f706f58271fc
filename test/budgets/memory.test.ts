// The budgets in variables. Those in instructions are measured by `npm run bench`.
import { appSource, toolName, writtenOut } from "../../bench/interpreter/apps";
import { httpBackend, mqttPeer, webSocketBackend } from "../support/backend";
import { buildSource, describeOnInterpreter, start } from "../support/board";
import { startBroker } from "../support/broker";

const SERIAL = ["serial", "serial"];

describeOnInterpreter("memory", (runtime) => {
  const boot = (tools, transport, secrets?) =>
    start(runtime, buildSource(appSource(tools, transport)), { secrets });
  const used = async (board) => (await board.memory()).used;

  test.each([
    ["at the top level", (count) => writtenOut(count)],
    ["with long descriptions", (count) => writtenOut(count).replaceAll("Sets the", "色".repeat(200))],
    [
      "in a closure",
      (count) => `function add(level: number) { ${writtenOut(count)} } add(0); global.add = add;`,
    ],
  ])("a tool %s takes at most 10 variables", async (_kind, tools) => {
    const [few, many] = [
      await used(await boot(tools(70), SERIAL)),
      await used(await boot(tools(100), SERIAL)),
    ];
    expect((many - few) / 30).toBeLessThanOrEqual(10);
  });

  test("100 tools are listed and called", async () => {
    const { rpc } = await boot(writtenOut(100), SERIAL);
    expect((await rpc.request("tools/list")).result.tools).toHaveLength(100);
    expect(await rpc.text(toolName(99), { r: 1, g: 2, b: 3 })).toBe("true");
  });

  describe("idle with 40 tools takes at most 1,000 variables", () => {
    const closers: (() => unknown)[] = [];
    afterEach(() => Promise.all(closers.splice(0).map((close) => close())));
    const check = async (board, rpc) => {
      expect(await rpc.text(toolName(39), { r: 1, g: 2, b: 3 })).toBe("true");
      expect(await used(board)).toBeLessThanOrEqual(1000);
    };

    test("http", async () => {
      const board = await boot(writtenOut(40), ["http", "http"], { MCP_TOKEN: "t0ken" });
      await board.port();
      expect(await used(board)).toBeLessThanOrEqual(1000);
    });

    test.each(["xiaozhiEndpoint", "xiaozhiWebSocket", "xiaozhi"])("%s", async (factory) => {
      const isDevice = factory !== "xiaozhiEndpoint";
      const [backend, ota] = [await webSocketBackend(isDevice ? "device" : "endpoint"), await httpBackend()];
      closers.push(backend.close, ota.close);
      const options = `{ ${factory === "xiaozhi" ? `otaUrl: "${ota.url}"` : `url: "${backend.url}"`} }`;
      const board = await boot(writtenOut(40), ["xiaozhi", factory, options]);
      if (factory === "xiaozhi") (await ota.exchanges.take()).json({ websocket: { url: backend.url } });
      const peer = await backend.peers.take();
      if (isDevice) await peer.greet();
      await check(board, peer.rpc);
    });

    test.each(["mqtt", "xiaozhiMqtt"])("%s", async (factory) => {
      const isDevice = factory !== "mqtt";
      const broker = await startBroker();
      const peer = await mqttPeer(broker.url, isDevice ? "device-server" : "lab/a/out", "lab/a/in", isDevice);
      closers.push(() => peer.client.endAsync(true).then(broker.stop));
      await peer.client.subscribeAsync("lab/a/status");
      const ready = isDevice ? peer.greet() : new Promise((resolve) => peer.client.once("message", resolve));
      const transport = isDevice
        ? [
            "xiaozhi",
            factory,
            `{ endpoint: "127.0.0.1:${broker.port}", clientId: "a", subscribeTopic: "lab/a/in" }`,
          ]
        : ["mqtt", factory, `{ url: "${broker.url}/lab", id: "a" }`];
      const board = await boot(writtenOut(40), transport);
      await ready;
      await check(board, peer.rpc);
    });
  });
});
