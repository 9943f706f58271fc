import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { buildFile, simulator, start } from "../support/board";
import { freePort } from "../support/broker";
import { app, cli, countLogs, folder, launch, MAIN } from "./support";

describe("tools and call", () => {
  const server = createServer();
  let board;
  let address: string;

  beforeAll(async () => {
    board = await start(simulator, buildFile(app("serial")));
    server.on("connection", (socket) => {
      const forward = (bytes) => socket.write(bytes);
      board.serial.on("data", forward);
      socket.on("data", (bytes) => board.serial.write(bytes)).on("error", () => {});
      socket.on("close", () => board.serial.off("data", forward));
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    address = `tcp://127.0.0.1:${server.address().port}`;
  });
  afterAll(() => server.close());

  test("tools lists for people, and as JSON", async () => {
    const { stdout } = await cli(["tools", address]);
    expect(stdout).toContain("self.double\n  Doubles\n    n  integer 0..100, default 1\n");
    expect(stdout).toContain("self.wipe (user-only)");
    expect(JSON.parse((await cli(["tools", "--port", address, "--json"])).stdout).tools).toHaveLength(7);
  });

  test("call prints the text, or with --json the result", async () => {
    expect(await cli(["call", address, "echo", "text=http://a/赤"])).toEqual({
      code: 0,
      stdout: "http://a/赤\n",
      stderr: "",
    });
    const { code, stdout } = await cli(["call", "-p", address, "self.fail", "--json"]);
    expect([code, JSON.parse(stdout).isError]).toEqual([2, true]);
  });

  test("call saves an image", async () => {
    expect((await cli(["call", address, "photo", "-o", "a.jpg"])).stdout).toBe("[image/jpeg, 4 bytes]\n");
    expect([...readFileSync(join(folder, "a.jpg"))]).toEqual([0xff, 0xd8, 0xff, 0xd9]);
  });

  test.each([
    [["double", "n=101"], 2, /\bn\b.*100/],
    [["double", "m=1"], 1, /has no argument m/],
    [["triple"], 1, /There is no tool triple/],
    [[], 1, /Name the tool/],
  ])("call %j exits with %i", async (words, code, message) => {
    expect(await cli(["call", address, ...words])).toEqual({
      code,
      stdout: "",
      stderr: expect.stringMatching(message),
    });
  });

  test("--timeout cancels the call on the board", async () => {
    expect(await cli(["call", address, "motor.run", "--timeout", "0.2"])).toEqual({
      code: 1,
      stdout: "",
      stderr: expect.stringMatching(/was cancelled/),
    });
    await board.waitForLog("cancelled");
  });

  test("Ctrl-C cancels the call on the board", async () => {
    board.logs.length = 0;
    const { child, done } = launch(["call", address, "motor.run"]);
    await board.waitForLog("running");
    child.kill("SIGINT");
    expect((await done).code).toBe(130);
    await board.waitForLog("cancelled");
    expect(countLogs(board, "running")).toBe(1);
  });

  test("a bridge answers requests that are piped in, then exits", async () => {
    const { child, output, done } = launch(["bridge", address]);
    child.stdin.end('{"jsonrpc":"2.0","id":0,"method":"tools/list"}\n');
    expect((await done).code).toBe(0);
    expect(JSON.parse(output.stdout).result.tools).toHaveLength(6);
  });

  test.each(["tcp", "http", "mqtt"])("a %s address where nothing listens is explained", async (scheme) => {
    const { code, stderr } = await cli(["tools", `${scheme}://127.0.0.1:${await freePort()}`]);
    expect([code, stderr]).toEqual([1, expect.stringMatching(/^error: .*nothing listens there.*\n$/)]);
  });
});

test.each([
  ["--secrets", "There is no file"],
  ["--ca", "is not a PEM certificate file"],
])("a folder given to %s is refused", async (option, message) => {
  const { code, stderr } = await cli(["tools", `mqtts://127.0.0.1:${await freePort()}`, option, folder]);
  expect([code, stderr]).toEqual([1, expect.stringMatching(`^error: .*${message}.*\n$`)]);
});

test("an app that throws as it starts is not told to connect serial()", async () => {
  writeFileSync(join(folder, "crash.ts"), 'E.on("init", () => { throw new Error("early"); });');
  expect(await cli(["tools", "crash.ts"])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/Error: early[^]*crash\.ts failed as it started\.\n$/),
  });
});

describe("--print-config", () => {
  const printed = async (args, env?) => {
    const { stdout, stderr } = await cli(["bridge", "--print-config", ...args], env);
    expect(stdout + stderr).not.toContain("hunter2");
    return { ...JSON.parse(stdout).mcpServers.espruino, stderr };
  };

  test("names the file that holds the token, with absolute paths", async () => {
    writeFileSync(join(folder, "lamp.env"), "\ufeffMCP_TOKEN=hunter2\r\n");
    expect(await printed(["http://lamp.local", "--secrets", "lamp.env"])).toEqual({
      command: process.execPath,
      args: [MAIN, "bridge", "http://lamp.local/mcp", "--secrets", expect.stringMatching(/^\/.*lamp\.env$/)],
      stderr: "",
    });
  });

  test("says where to put a secret that it left out", async () => {
    expect((await printed(["http://lamp.local"], { MCP_TOKEN: "hunter2" })).stderr).toMatch(
      /Put MCP_TOKEN in .*\.env/,
    );
    expect((await printed(["mqtt://me:hunter2@broker"])).stderr).toMatch(/Put MQTT_URL in/);
  });
});
