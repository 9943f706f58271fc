// The built command line, as clients and people run it, and a serial port for a virtual board.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { getDefaultEnvironment, StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

export const MAIN = join(__dirname, "../../dist/host/cli/main.js");
export const app = (name: string) => join(__dirname, "apps", `${name}.ts`);
export const folder = mkdtempSync(join(tmpdir(), "bridge-"));
export const describeWithPty = spawnSync("socat", ["-V"]).error ? describe.skip : describe;

const cleanups: (() => unknown)[] = [];
export const afterTest = (cleanup: () => unknown) => void cleanups.push(cleanup);
afterEach(async () => {
  while (cleanups.length) await cleanups.pop()!();
});
afterAll(() => rmSync(folder, { recursive: true, force: true }));

export async function until(condition: () => unknown) {
  for (const deadline = Date.now() + 60_000; !(await condition()); await sleep(20)) {
    if (Date.now() > deadline) throw new Error(`Still false: ${condition}`);
  }
}

/** Starts a command. `done` gives its exit code and output. */
export function launch(args: string[], env = {}) {
  const child = spawn(process.execPath, [MAIN, ...args], {
    cwd: folder,
    env: { ...getDefaultEnvironment(), ...env },
  });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"])
    child[name].setEncoding("utf8").on("data", (text) => (output[name] += text));
  const done = once(child, "close").then(([code]) => ({ code, ...output }));
  afterTest(() => child.kill("SIGKILL") && done);
  return { child, output, done };
}

export const cli = (args: string[], env = {}) => launch(args, env).done;

/** The official client on a bridge. */
export async function bridge(args: string[], env = {}) {
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [MAIN, "bridge", ...args],
    cwd: folder,
    env,
    stderr: "pipe",
  });
  const client = new Client({ name: "test", version: "1" });
  const seen = { stderr: "", notifications: [] };
  transport.stderr.on("data", (text) => (seen.stderr += text));
  client.fallbackNotificationHandler = async (notification) => void seen.notifications.push(notification);
  afterTest(() => client.close());
  await client.connect(transport);
  return {
    client,
    seen,
    call: (name: string, args = {}, options?) =>
      client.callTool({ name, arguments: args }, undefined, options),
    text: async (name: string, args = {}) =>
      (await client.callTool({ name, arguments: args })).content[0].text,
    names: async () => (await client.listTools()).tools.map((tool) => tool.name),
    heard: (method: string) =>
      until(() => seen.notifications.some((each) => each.method === `notifications/${method}`)),
  };
}

export const outcomeOf = (result) => result._meta?.["espruino-mcp/outcome"];
export const countLogs = (board, text: string) => board.logs.filter((log) => log.text === text).length;

/** A self-signed certificate for 127.0.0.1: its file, and the options of a server that uses it. */
export function makeCertificate() {
  const [cert, key] = [join(folder, "cert.pem"), join(folder, "key.pem")];
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 -subj /CN=test";
  const args = [
    ...request.split(" "),
    "-addext",
    "subjectAltName=IP:127.0.0.1",
    "-keyout",
    key,
    "-out",
    cert,
  ];
  execFileSync("openssl", args, { stdio: "ignore" });
  return { cert, identity: { cert: readFileSync(cert), key: readFileSync(key) } };
}

/** Makes `path` a serial port that leads to the board. Gives the function that unplugs it. */
export async function plugIn(board, path: string) {
  const socat = spawn("socat", [`PTY,link=${path},rawer`, "STDIO"], { stdio: ["pipe", "pipe", "ignore"] });
  const exited = once(socat, "exit");
  const forward = (bytes) => socat.stdin.write(bytes);
  socat.stdin.on("error", () => {});
  socat.stdout.on("data", (bytes) => board.serial.write(bytes));
  board.serial.on("data", forward);
  const unplug = async () => {
    board.serial.off("data", forward);
    socat.kill();
    await exited;
  };
  afterTest(unplug);
  await until(() => existsSync(path));
  return unplug;
}
