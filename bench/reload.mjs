// Times `dev` from saving a file to the page holding the new build's tools.
// Usage: npm run build && node bench/reload.mjs [BOARD] [dev's options]
import { execFileSync, spawn } from "node:child_process";
import { on, once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { WebSocket } from "ws";

const SAVES = 11;
const [board = "esp32-devkit", ...options] = process.argv.slice(2);
const cli = join(import.meta.dirname, "..", "dist", "host", "cli", "main.js");
const project = mkdtempSync(join(tmpdir(), "espruino-mcp-reload-"));
execFileSync(process.execPath, [cli, "init", project, "--board", board, "--no-install"]);
const app = join(project, "src", "main.ts");
const source = readFileSync(app, "utf8");

let start = performance.now();
const dev = spawn(process.execPath, [cli, "dev", app, "--page-port", "0", ...options]);
const [greeting] = await once(createInterface(dev.stdout), "line");
const url = new URL(greeting.split(" ")[1]);
const updates = on(new WebSocket(`${url}socket`, { origin: url.origin }), "message");

async function timeUntilListed(tool) {
  for (;;) {
    const { state } = JSON.parse((await updates.next()).value[0]);
    if (state.buildError || state.boardError) throw new Error(state.buildError ?? state.boardError);
    if (state.tools?.some(({ name }) => name.endsWith(tool))) return Math.round(performance.now() - start);
  }
}

try {
  console.log(`start: ${await timeUntilListed("say_hello")} ms`);
  const times = [];
  for (let save = 0; save < SAVES; save++) {
    await sleep(1000);
    start = performance.now();
    writeFileSync(app, source.replace("say_hello", `say_hello_${save}`));
    times.push(await timeUntilListed(`say_hello_${save}`));
  }
  console.log(`saves: ${times.join(" ")} ms`);
  console.log(`median: ${times.sort((a, b) => a - b)[SAVES >> 1]} ms`);
} finally {
  dev.kill();
  await once(dev, "close");
  rmSync(project, { recursive: true });
}
