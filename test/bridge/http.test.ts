import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { buildFile, describeOnRuntimes, simulator, start } from "../support/board";
import { afterTest, app, bridge, cli, countLogs, MAIN, outcomeOf, until } from "./support";

const env = { MCP_TOKEN: "hunter2-hunter2-hunter2" };
const heat = { uri: "sensor://heat" };

async function boardOnHttp(runtime) {
  const board = await start(runtime, buildFile(app("http")), { secrets: env });
  return { board, url: `http://127.0.0.1:${await board.port()}` };
}

describeOnRuntimes("a bridge to a board on HTTP", (runtime) => {
  test("passes resources and prompts, and renews a subscription after a restart", async () => {
    const { board, url } = await boardOnHttp(runtime);
    const { client, call, seen, heard } = await bridge([url], env);
    expect((await client.listResources()).resources).toMatchObject([heat]);
    expect((await client.listResourceTemplates()).resourceTemplates).toMatchObject([
      { uriTemplate: "pin://{n}" },
    ]);
    expect((await client.readResource({ uri: "pin://4" })).contents).toMatchObject([{ text: "pin 4" }]);
    const { messages } = await client.getPrompt({ name: "greet", arguments: { who: "世界" } });
    expect(messages[0].content.text).toBe("你好 世界");
    await client.subscribeResource(heat);

    const interrupted = call("self_motor_run");
    await heard("resources/updated");
    await board.restart();
    expect(outcomeOf(await interrupted)).toBe("unknown");
    await until(() => seen.stderr.split("Connected to").length === 3);
    await call("self_double");

    seen.notifications.length = 0;
    const cancelling = new AbortController();
    const cancelled = call("self_motor_run", {}, { signal: cancelling.signal }).catch(() => {});
    await heard("resources/updated");
    cancelling.abort();
    await cancelled;
    await board.waitForLog("cancelled");
    expect(countLogs(board, "running")).toBe(2);
    expect(seen.stderr).not.toContain("hunter2");
  });

  test("answers more calls at once than the board has sockets", async () => {
    const { text } = await bridge([(await boardOnHttp(runtime)).url], env);
    const numbers = Array.from({ length: 40 }, (_, n) => n);
    expect(await Promise.all(numbers.map((n) => text("self_double", { n })))).toEqual(
      numbers.map((n) => `${n * 2}`),
    );
  });
});

test("a missing or wrong token is explained", async () => {
  const { url } = await boardOnHttp(simulator);
  expect(await cli(["tools", url])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/needs a token/),
  });
  expect(await cli(["tools", url], { MCP_TOKEN: "x" })).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/refused the token/),
  });
});

test("a client pinned to 2026-07-28 lists, calls and listens", async () => {
  const { url } = await boardOnHttp(simulator);
  const client = new Client(
    { name: "test", version: "1" },
    { versionNegotiation: { mode: { pin: "2026-07-28" } } },
  );
  afterTest(() => client.close());
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [MAIN, "bridge", url],
      env,
      stderr: "ignore",
    }),
  );
  expect((await client.listTools()).tools).toHaveLength(6);
  const updated = new Promise((resolve) =>
    client.setNotificationHandler("notifications/resources/updated", resolve),
  );
  await client.listen({ resourceSubscriptions: [heat.uri] });
  expect((await client.callTool({ name: "self_double", arguments: { n: 4 } })).content).toEqual([
    { type: "text", text: "8" },
  ]);
  client.callTool({ name: "self_motor_run", arguments: {} }).catch(() => {});
  expect(await updated).toMatchObject({ params: heat });
});
