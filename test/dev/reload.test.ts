import { spawnSync } from "node:child_process";
import { describeOnInterpreter } from "../support/board";
import { appWith, cli, DevProcess, PageSocket, tool } from "./dev-process";

describe("dev on the simulator", () => {
  let dev, page;

  beforeAll(async () => {
    dev = await DevProcess.start({
      "main.ts": "const broken: number = 'text';",
      ".env": "WORD=first-secret\n",
    });
    page = new PageSocket(dev.url);
  });
  afterAll(() => dev.stop());

  async function run(name, body) {
    dev.save(appWith(body));
    await page.serves(name);
  }

  test("starts with an app that does not build, and runs it once it does", async () => {
    await page.until(({ buildError }) => buildError);
    expect(page.state).toMatchObject({ status: "stopped", buildError: expect.stringContaining("main.ts:1") });
    await run("self.a.one", tool("self.a.one", "1"));
    expect(page.state.buildError).toBeNull();
    expect(await page.call("self.a.one")).toBe("1");
  });

  test("keeps the last good build running, with its state, through a build error", async () => {
    await run("self.a.count", `let count = 0; ${tool("self.a.count", "++count")}`);
    expect(await page.call("self.a.count")).toBe("1");
    dev.save(appWith(tool("self.a.count", "missing")));
    await page.until(({ buildError }) => buildError);
    expect(page.state).toMatchObject({ status: "running", buildError: expect.stringContaining("missing") });
    expect(await page.call("self.a.count")).toBe("2");
  });

  test("keeps saved settings across a reload", async () => {
    await run("self.a.save", tool("self.a.save", 'saveSetting("volume", 7)'));
    await page.call("self.a.save");
    await run("self.a.load", tool("self.a.load", 'loadSetting<number>("volume")'));
    expect(await page.call("self.a.load")).toBe("7");
  });

  test("reloads when .env changes, and shows no secret", async () => {
    const log = 'console.log("length", secret("WORD")!.length);';
    await run("self.a.word", log + tool("self.a.word", "0"));
    dev.save("WORD=the-second-secret\n", ".env");
    await page.until(() => page.lines.includes("length 17"));
    expect(page.lines).toContain("length 12");
    expect(dev.output + JSON.stringify([page.state, page.lines])).not.toContain("-secret");
  });

  test("runs the last of many quick saves", async () => {
    for (let save = 0; save < 20; save++) dev.save(appWith(tool(`self.a.v${save}`, save)));
    await page.serves("self.a.v19");
    expect(await page.call("self.a.v19")).toBe("19");
  });

  test("follows a tool that is added while the app runs", async () => {
    await run("self.a.grow", tool("self.a.grow", `{ ${tool("self.a.grown", "2")} }`));
    await page.call("self.a.grow");
    await page.serves("self.a.grown");
    expect(await page.call("self.a.grown")).toBe("2");
  });

  test("answers a call that a reload cuts short", async () => {
    await run("self.a.hang", tool("self.a.hang", "new Promise<void>(() => {})"));
    const answer = page.call("self.a.hang");
    await page.until(() => [...page.exchanges.values()].some(({ subject }) => subject === "self.a.hang"));
    page.send({ type: "restart" });
    expect(await answer).toContain("the app was reloaded");
  });

  test("cancels the calls of a page that closes", async () => {
    await run(
      "self.a.wait",
      `server.AddTool("self.a.wait", "A test", PropertyList(), (_, call) => new Promise<void>(() => {
        console.log("waiting");
        call.onCancel(() => console.log("cancelled"));
      }));`,
    );
    const other = new PageSocket(dev.url);
    await other.serves("self.a.wait");
    other.send({ type: "call", id: 1, name: "self.a.wait", args: {} });
    await page.until(() => page.lines.includes("waiting"));
    other.socket.close();
    await page.until(() => page.lines.includes("cancelled"));
    expect(page.state.status).toBe("running");
  });

  test("says what to add to an app that serves no serial line", async () => {
    dev.save('console.log("alone");');
    await page.until(({ boardError }) => boardError);
    expect(page.state).toMatchObject({
      status: "stopped",
      boardError: expect.stringContaining("server.Connect(serial())"),
    });
  });

  test("shows an error at boot with its line", async () => {
    dev.save('const none: string[] = [];\nconsole.log(none[secret("WORD") ? 0 : 1].length);' + appWith(""));
    await page.until(({ boardError }) => boardError && !boardError.includes("server.Connect"));
    expect(page.state.boardError).toMatch(/failed as it started[^]*main\.ts:2/);
  });

  test("takes a save while the app is stuck in its boot", async () => {
    dev.save(appWith('console.log("stuck"); while (secret("WORD")) getTime();'));
    await page.until(() => page.lines.includes("stuck"));
    await run("self.a.free", tool("self.a.free", "true"));
    expect(dev.output).not.toContain("still busy");
  });

  test("outlives commands that make no sense", async () => {
    await run("self.a.alive", tool("self.a.alive", "true"));
    for (const text of ["{", "null", '{"type":"input","part":"none","input":{"pressed":true}}']) {
      page.socket.send(text);
    }
    expect(await page.call("self.a.alive")).toBe("true");
  });

  test("ends with code 0 on Ctrl-C", async () => {
    expect(await dev.stop()).toBe(0);
  });
});

describeOnInterpreter("dev --runtime", (runtime) => {
  test("shows memory use as it grows", async () => {
    const body = `const kept: string[] = []; ${tool("self.a.keep", 'kept.push("x".repeat(1000))')}`;
    const dev = await DevProcess.start({ "main.ts": appWith(body) }, ["--runtime", runtime.path]);
    try {
      const page = new PageSocket(dev.url);
      await page.serves("self.a.keep");
      await page.until(({ memory }) => memory);
      const before = page.state.memory.used;
      await page.call("self.a.keep");
      await page.until(({ memory }) => memory.used > before + 50);
      expect(page.state.memory.used).toBeLessThan(page.state.memory.total);
    } finally {
      await dev.stop();
    }
  });
});

test.each([
  [["absent.ts"], "absent.ts is not a file"],
  [[__filename, "--page-port", "http"], "Give a number"],
  [[__filename, "--runtime", "espruino", "--port"], "cannot be used with"],
])("dev %j fails with a message", (args, message) => {
  const { status, stderr } = spawnSync(process.execPath, [cli, "dev", ...args], { encoding: "utf8" });
  expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringContaining(message) });
});
