// Launches usage-guide.ts with the official MCP client, and prints each call and what the hardware does.
// Arguments go to `espruino-mcp run`, such as: --runtime espruino-host
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

const beside = (path) => fileURLToPath(new URL(path, import.meta.url));

const CALLS = [
  ["self.light.set_rgb", { r: 255, g: 64, b: 0 }],
  ["self.light.set_rgb", { r: 256, g: 0, b: 0 }],
  ["self.servo.set_angle", { angle: "45" }],
  ["self.speaker.configure", { volume: 70, message: "こんにちは" }],
  ["self.debug.test", {}],
  ["self.chassis.go_forward", {}],
  ["self.chassis.switch_light_mode", { light_mode: 3 }],
  ["self.camera.set_camera_flipped", {}],
  ["self.dog.forward", {}],
];

const transport = new StdioClientTransport({
  command: process.execPath,
  args: [beside("../dist/host/cli/main.js"), "run", beside("usage-guide.ts"), ...process.argv.slice(2)],
  stderr: "pipe",
});
transport.stderr.pipe(process.stdout);
const client = new Client({ name: "demo", version: "1.0.0" });
await client.connect(transport);

for (const { name, description } of (await client.listTools()).tools) console.log(`${name}: ${description}`);

for (const [name, args] of CALLS) {
  console.log(`\n→ ${name} ${JSON.stringify(args)}`);
  const { content, isError } = await client.callTool({ name, arguments: args });
  // The hardware's doings come on another stream.
  await sleep(300);
  console.log(`← ${isError ? "error: " : ""}${content[0].text}`);
}
await client.close();
