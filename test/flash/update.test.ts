import { once } from "node:events";
import { createServer } from "node:http";
import { connect } from "node:net";
import { flashOverWifi } from "../../src/host/flash/over-wifi";
import { signUpdate } from "../../src/host/flash/signed-update";
import { buildSource, describeOnInterpreter, describeOnRuntimes, start } from "../support/board";
import { until } from "./rig";

const secrets = { UPDATE_KEY: "0123456789abcdef".repeat(4), MCP_TOKEN: "トークン" };

// One build serves as every app: a few statements in front give it its name and its faults.
const build = () =>
  buildSource(`
  import { acceptUpdates, loadSetting, McpServer, PropertyList, saveSetting, secret } from "espruino-mcp";
  import { serial } from "espruino-mcp/serial";
  const server = McpServer.GetInstance();
  if (!loadSetting("colour")) saveSetting("colour", "set by " + (global.appName || "old"));
  server.AddTool("self.t.who", "", PropertyList(), () =>
    [global.appName || "old", secret("MCP_TOKEN"), loadSetting("colour")].join());
  acceptUpdates();
  server.Connect(serial({ userTools: true }));
`);

const running = (name) => `${name},トークン,set by old`;
const who = (board) => board.rpc.text("self.t.who");
const fileOf = ({ header, image }) => Buffer.concat([header, image]);

let web;
let served;
beforeAll(async () => {
  web = createServer((_, response) => served(response)).listen(0, "127.0.0.1");
  await once(web, "listening");
});
afterAll(() => void web.close().closeAllConnections());

function upgrade(board, answer) {
  served = Buffer.isBuffer(answer) ? (response) => response.end(answer) : answer;
  return board.rpc.text("self.upgrade_firmware", { url: `http://127.0.0.1:${web.address().port}/app` });
}

async function installAndRestart(board, update) {
  const started = board.rpc.next((message) => message.method === "notifications/started");
  expect(await upgrade(board, fileOf(update))).toMatch(/installed/);
  await started;
}

function kit(runtime) {
  /** The simulator runs text, and the interpreter tokens. */
  async function image(name, fault = "") {
    const { image, script } = await build();
    return Buffer.concat([
      Buffer.from(`appName="${name}";${fault};`),
      runtime.path ? image : Buffer.from(script),
    ]);
  }
  return {
    boot: (options = {}) => start(runtime, build(), { secrets, ...options }),
    signed: async (name, fault = "", keys = secrets, time = Date.now()) =>
      signUpdate(await image(name, fault), keys, time),
    push: async (board, name, fault = "") =>
      flashOverWifi({ host: "127.0.0.1", port: await board.port() }, await image(name, fault), { secrets }),
  };
}

describeOnRuntimes("an update", (runtime) => {
  const { boot, signed, push } = kit(runtime);

  test("pushed by flash replaces the app, twice over, and secrets and settings stay", async () => {
    const board = await boot({ timeScale: 4 });
    for (const name of ["second", "third"]) {
      await push(board, name);
      await board.restart();
      expect(await who(board)).toBe(running(name));
    }
  });

  test("that throws as it starts is reported by flash, and the old app returns", async () => {
    const board = await boot();
    await expect(push(board, "bad", "setTimeout(()=>nothing(),50)")).rejects.toThrow(/went back/);
    expect(await who(board)).toBe(running("old"));
  });

  test("fetched by self.upgrade_firmware runs on trial, and blocks the next meanwhile", async () => {
    const board = await boot();
    await installAndRestart(board, await signed("new"));
    expect(await who(board)).toBe(running("new"));
    await expect(upgrade(board, fileOf(await signed("newer")))).rejects.toThrow(/on trial/);
    await board.restart();
    expect(await who(board)).toBe(running("old"));
  });

  test("is refused, with nothing written, unless it is signed, newer, and made with the same secrets", async () => {
    const board = await boot();
    const good = await signed("new");
    const relabelled = good.header.toString().replace(good.stamp, String(+good.stamp + 1));
    await until(async () => (await board.evaluate('require("Storage").read("mcp.boots")')).includes("k"));
    const before = await board.evaluate('require("Storage").getStats()');
    for (const [file, reason] of [
      [good.image, /not an update/],
      [Buffer.alloc(20_000, "x"), /not an update/],
      [fileOf(await signed("new", "", { UPDATE_KEY: "k".repeat(32) })), /not signed/],
      [fileOf({ ...good, header: Buffer.from(relabelled) }), /not signed/],
      [fileOf(await signed("new", "", secrets, Date.now() - 3_600_000)), /no newer/],
      [fileOf(await signed("new", "", { ...secrets, MCP_TOKEN: "other" })), /MCP_TOKEN differs/],
      [fileOf(await signed("new", "", { ...secrets, EXTRA: "undefined" })), /EXTRA differs/],
      [(response) => response.writeHead(404).end("Not here"), /status 404/],
    ]) {
      await expect(upgrade(board, file)).rejects.toThrow(reason);
    }
    expect(await board.evaluate('require("Storage").getStats()')).toEqual(before);
  });

  test("that is cut short or changed leaves the old app, and the next one works", async () => {
    const board = await boot();
    const update = await signed("new");
    const file = fileOf(update);
    const end = update.header.length;
    for (const length of [0, 1, end - 1, end, end + 1, 536, 5000, file.length - 1]) {
      await expect(upgrade(board, file.subarray(0, length))).rejects.toThrow(/incomplete/);
    }
    const changed = Buffer.from(file);
    changed[end + 9] ^= 1;
    await expect(upgrade(board, changed)).rejects.toThrow(/damaged/);
    await board.restart();
    expect(await who(board)).toBe(running("old"));
    await installAndRestart(board, update);
    expect(await who(board)).toBe(running("new"));
  });

  test("is refused by a board with no key", async () => {
    const board = await boot({ secrets: {} });
    await expect(push(board, "new")).rejects.toThrow(/has no UPDATE_KEY/);
  });

  test("gets through when idle connections came before it", async () => {
    const board = await boot({ timeScale: 4 });
    for (let count = 0; count < 15; count++) {
      await once(
        connect(await board.port(), "127.0.0.1").on("error", () => {}),
        "data",
      );
    }
    await push(board, "new");
    expect(await who(board)).toBe(running("new"));
  });

  test("that does not fit is refused, and one that fits after compacting is stored", async () => {
    const board = await boot({ timeScale: 4 });
    await board.evaluate('(s=>s.write("big","x",0,s.getStats().freeBytes-9000))(require("Storage"))');
    await expect(push(board, "new")).rejects.toThrow(/Storage is full/);
    await board.evaluate('require("Storage").erase("big")');
    await push(board, "new");
    expect(await who(board)).toBe(running("new"));
  });

  test("leaves a whole app when the power fails at any one of its writes", async () => {
    const board = await boot();
    // Short, so that there are few writes; long enough for a first, a middle and a last.
    const small = Buffer.from(`print("new app");/*${"x".repeat(1500)}*/`);
    let cuts = 0;
    for (let finished = false; !finished; cuts++) {
      for (const remains of ["nothing", "erased", 5]) {
        await until(async () => /k\xff/.test(await board.evaluate('require("Storage").read("mcp.boots")')));
        board.faults.cutPowerAtWrite(cuts + 1, remains);
        upgrade(board, fileOf(signUpdate(small, secrets))).catch(() => {});
        finished = await Promise.race([
          once(board, "powercut").then(() => false),
          board.waitForLog("new app"),
        ]);
        if (finished) break;
        await board.restart();
        // A cut in the mark that starts the trial leaves the new app to be tried.
        if ((await board.evaluate("$mcp")) === 1) finished = await board.waitForLog("new app");
        else expect(await who(board)).toBe(running("old"));
        if (finished) break;
      }
    }
    expect(cuts).toBeGreaterThan(6);
  });
});

describeOnInterpreter("an update", (runtime) => {
  const { boot, signed } = kit(runtime);

  test.each([
    ["does not parse", "}{"],
    ["fills the memory", "for(var all=[];;)all.push('0123456789abcdef'+all.length)"],
    ["restarts the board", "E.reboot()"],
  ])("that %s gives way to the old app", async (_, fault) => {
    const board = await boot();
    await installAndRestart(board, await signed("bad", fault));
    expect(await who(board)).toBe(running("old"));
  });

  test("that hangs has the watchdog set, and gives way at the restart", async () => {
    const board = await boot();
    // A Linux build has no watchdog, so this notes the call and the test does the restart.
    await board.evaluate(`require("Storage").write(".boot1", 'E.enableWatchdog=s=>print("watchdog",s)')`);
    await upgrade(board, fileOf(await signed("bad", 'print("hanging");while(1)')));
    await board.waitForLog("hanging");
    expect(await board.waitForLog("watchdog")).toContain("watchdog 30");
    await board.restart();
    expect(await who(board)).toBe(running("old"));
  });

  test("is refused by firmware without crypto", async () => {
    const board = await boot();
    await board.evaluate('delete process.env, !(process.env = { MODULES: "Storage,net" })');
    await expect(upgrade(board, fileOf(await signed("new")))).rejects.toThrow(/no crypto/);
  });
});
