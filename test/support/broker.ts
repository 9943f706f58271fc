import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, connect, createServer } from "node:net";
import { tmpdir, userInfo } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export type BrokerKind = "aedes" | "mosquitto";

export interface Broker {
  port: number;
  /** Without credentials. */
  url: string;
  /** Kills the broker, losing its retained messages, and starts it again on the same port. */
  restart(): Promise<void>;
  stop(): Promise<void>;
}

// Debian puts the broker in /usr/sbin, which only root has on PATH.
const env = { ...process.env, PATH: `${process.env.PATH}:/usr/sbin` };

/** aedes always, and Mosquitto where it is installed. */
export const brokerKinds: BrokerKind[] = spawnSync("mosquitto", ["-h"], { env }).error
  ? ["aedes"]
  : ["aedes", "mosquitto"];

/** A loopback port that was free a moment ago. */
export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

async function untilListening(port: number, child: ChildProcess): Promise<void> {
  for (;;) {
    if (child.exitCode !== null) throw new Error(`The broker exited with code ${child.exitCode}`);
    const socket = connect(port, "127.0.0.1");
    try {
      return void (await once(socket, "connect"));
    } catch {
      await sleep(20);
    } finally {
      socket.destroy();
    }
  }
}

/** Starts a real broker in a child process, on loopback. With `login` it refuses everybody else. */
export async function startBroker(
  kind: BrokerKind = "aedes",
  login?: { username: string; password: string },
): Promise<Broker> {
  const port = await freePort();
  const folder = mkdtempSync(join(tmpdir(), "broker-"));
  const config = join(folder, "mosquitto.conf");
  if (kind === "mosquitto") {
    const passwords = join(folder, "passwords");
    if (login)
      spawnSync("mosquitto_passwd", ["-c", "-b", passwords, login.username, login.password], { env });
    const access = login ? `password_file ${passwords}` : "allow_anonymous true";
    writeFileSync(config, `user ${userInfo().username}\nlistener ${port} 127.0.0.1\n${access}\n`);
  }

  let child: ChildProcess;
  const start = () => {
    const aedes = [join(__dirname, "aedes-broker.mjs"), JSON.stringify({ port, login })];
    child =
      kind === "aedes"
        ? spawn(process.execPath, aedes, { stdio: ["pipe", "ignore", "inherit"] })
        : spawn("mosquitto", ["-c", config], { env, stdio: "ignore" });
    return untilListening(port, child);
  };
  const kill = async () => {
    if (child.kill("SIGKILL")) await once(child, "exit");
  };
  await start();
  return {
    port,
    url: `mqtt://127.0.0.1:${port}`,
    restart: () => kill().then(start),
    stop: () => kill().then(() => rmSync(folder, { recursive: true, force: true })),
  };
}
