// Times calls and listings through `bridge` and straight to the board. Run `npm run build` first.
// Usage: node bench/bridge.mjs [--runtime PATH]
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { appSource, writtenOut } from "./interpreter/apps.js";

const cli = fileURLToPath(new URL("../dist/host/cli/main.js", import.meta.url));
const RUNS = 51;

async function median(action) {
  const times = [];
  for (let run = 0; run < RUNS; run++) {
    const start = performance.now();
    await action();
    times.push(performance.now() - start);
  }
  return +times.sort((a, b) => a - b)[RUNS >> 1].toFixed(1);
}

const folder = mkdtempSync(join(tmpdir(), "espruino-mcp-bench-"));
const rows = {};
for (const count of [1, 100]) {
  const app = join(folder, `${count}.ts`);
  writeFileSync(app, appSource(writtenOut(count), ["serial", "serial"]));
  for (const command of ["run", "bridge"]) {
    const client = new Client({ name: "bench", version: "1" });
    const args = [cli, command, app, ...process.argv.slice(2)];
    await client.connect(new StdioClientTransport({ command: process.execPath, args, stderr: "ignore" }));
    const { name } = (await client.listTools()).tools.at(-1);
    const call = async () => {
      const { isError, content } = await client.callTool({ name, arguments: { r: 1, g: 2, b: 3 } });
      if (isError) throw new Error(content[0].text);
    };
    rows[`${command}, ${count} tools`] = {
      "call, ms": await median(call),
      "list, ms": await median(() => client.listTools()),
    };
    await client.close();
  }
}
rmSync(folder, { recursive: true });
console.table(rows);
