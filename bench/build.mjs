// Times `--help`, `build`, `build --watch` and `run` as a user runs them. Run `npm run build` first.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const RUNS = 7;

const SMALL_APP = `
import { McpServer, Property, PropertyList, kPropertyTypeInteger } from "espruino-mcp";
import { serial } from "espruino-mcp/serial";

const server = McpServer.GetInstance();
const level = PropertyList([Property("level", kPropertyTypeInteger, 0, 100)]);
server.AddTool("self.light.set_level", "Sets the light", level, ({ level }) => analogWrite(D2, level / 100));
server.Connect(serial());
`;

const median = (values) => Math.round(values.sort((a, b) => a - b)[values.length >> 1]);

const cli = join(root, "dist/host/cli/main.js");
const withCache = (cache) => ({ ...process.env, XDG_CACHE_HOME: cache });

function timeCommand(args, cache) {
  const start = performance.now();
  execFileSync(process.execPath, [cli, ...args], { env: withCache(cache), stdio: "ignore" });
  return performance.now() - start;
}

async function timeFirstReply(app, cache) {
  const start = performance.now();
  const run = spawn(process.execPath, [cli, "run", app], {
    env: withCache(cache),
    stdio: ["pipe", "pipe", "ignore"],
  });
  run.stdin.end('{"jsonrpc":"2.0","id":1,"method":"tools/list"}\n');
  const closed = once(run, "close");
  const replied = once(run.stdout, "data").then(() => performance.now() - start);
  const time = await Promise.race([replied, closed.then(() => NaN)]);
  await closed;
  return time;
}

async function medianOfThree(time) {
  return median([await time(), await time(), await time()]);
}

const smallEdit = (save) => `console.log(${save});`;

/** Each needs another part of the SDK, which is then minified again. */
const BUILT_INS = [
  "Map",
  "Math.hypot",
  "Array.from",
  "Promise.any",
  "parseFloat",
  "RangeError",
  "Date.parse",
];
const largeEdit = (save) => `console.log(${BUILT_INS[save]});`;

/** From each save until the script is written. The next save follows the report at once. */
async function timeRebuilds(app, cache) {
  const watcher = spawn(process.execPath, [cli, "build", app, "--watch", "-o", `${app}.out`], {
    env: withCache(cache),
    stdio: ["ignore", "pipe", "inherit"],
  });
  const lines = createInterface(watcher.stdout)[Symbol.asyncIterator]();
  async function printed(opening) {
    while (!(await lines.next()).value.startsWith(opening));
  }
  await printed("RAM");
  const source = readFileSync(app, "utf8");
  async function timeSaves(edit) {
    const times = [];
    for (let save = 0; save < RUNS; save++) {
      const start = performance.now();
      writeFileSync(app, `${source}\n${edit(save)}\n`);
      await printed("Wrote");
      times.push(performance.now() - start);
      await printed("RAM");
    }
    return median(times);
  }
  const medians = {
    "rebuild, ms": await timeSaves(smallEdit),
    "with more of the SDK, ms": await timeSaves(largeEdit),
  };
  watcher.kill();
  return medians;
}

const folder = mkdtempSync(join(tmpdir(), "espruino-mcp-bench-"));
writeFileSync(join(folder, "small.ts"), SMALL_APP);
cpSync(join(root, "boards/esp32-devkit/main.ts"), join(folder, "esp32-devkit.ts"));
const rows = {};
for (const name of ["small", "esp32-devkit"]) {
  const [app, cache] = [join(folder, `${name}.ts`), join(folder, `${name}-cache`)];
  rows[name] = {
    "--help, ms": await medianOfThree(() => timeCommand(["--help"], cache)),
    "first build, ms": Math.round(timeCommand(["build", app], cache)),
    "build, ms": await medianOfThree(() => timeCommand(["build", app], cache)),
    "run to first reply, ms": await medianOfThree(() => timeFirstReply(app, cache)),
    ...(await timeRebuilds(app, cache)),
  };
}
rmSync(folder, { recursive: true });
console.table(rows);
