// Each transport, with a board on one end and a JSON-RPC client on the other.
import { Agent, request } from "node:http";
import { httpBackend, mqttPeer, webSocketBackend } from "../support/backend";
import { buildSource, Rpc, type Runtime, start, type TestBoard } from "../support/board";
import { type BrokerKind, brokerKinds, startBroker } from "../support/broker";
import { appWith, linkSecret } from "./app";

export interface Rig {
  board: TestBoard;
  rpc: Rpc;
  /** Cuts the connection, and resolves once the board has made the next, for which `rpc` then stands. */
  reconnect?(): Promise<void>;
  close(): unknown;
}

export interface RigKind {
  name: string;
  /** Whether the board dials out, and so must dial again. */
  dials?: boolean;
  /** Whether a message must fit the gateway's packet. */
  limited?: boolean;
  /** `app` takes the place of app.ts, and `link` adds to the transport's options. */
  open(runtime: Runtime, app?: App, link?: object): Promise<Rig>;
}

type App = typeof appWith;

export const buildWith = (path: string, factory: string, app = appWith) =>
  buildSource(app(`import { ${factory} } from "espruino-mcp/${path}";`, `server.Connect(${factory}(link));`));

async function serialRig(runtime: Runtime, app?: App): Promise<Rig> {
  const board = await start(runtime, buildWith("serial", "serial", app));
  return { board, rpc: board.rpc, close() {} };
}

async function httpRig(runtime: Runtime, app?: App): Promise<Rig> {
  const board = await start(runtime, buildWith("http", "http", app), { secrets: { MCP_TOKEN: "t0ken" } });
  const newAgent = () => new Agent({ keepAlive: true, maxSockets: 3 });
  const options = {
    agent: newAgent(),
    host: "127.0.0.1",
    port: await board.port(),
    path: "/mcp",
    method: "POST",
    headers: {
      Authorization: "Bearer t0ken",
      Accept: "application/json, text/event-stream",
      "Content-Type": "application/json",
    },
  };
  const rpc = new Rpc((text) => {
    const post = request(options, async (response) => {
      const body = `${Buffer.concat(await response.toArray())}`;
      const events = response.headers["content-type"]?.includes("event-stream");
      for (const message of (events ? body.match(/(?<=^data: ?).+/gm) : body && [body]) || [])
        rpc.receive(message);
    });
    // The board may close on a body that it has refused. The refusal still arrives.
    post.on("error", () => {}).end(text);
  });
  const close = () => options.agent.destroy();
  return { board, rpc, close, reconnect: async () => void (close(), (options.agent = newAgent())) };
}

async function webSocketRig(factory: string, runtime: Runtime, app?: App, link?: object): Promise<Rig> {
  const device = factory !== "xiaozhiEndpoint";
  const backend = await webSocketBackend(device ? "device" : "endpoint");
  const ota = await httpBackend();
  const secrets = linkSecret({ url: backend.url, otaUrl: ota.url, ...link });
  const board = await start(runtime, buildWith("xiaozhi", factory, app), { secrets });
  const accept = async () => {
    if (factory === "xiaozhi") (await ota.exchanges.take()).json({ websocket: { url: backend.url } });
    const peer = await backend.peers.take();
    if (device) await peer.greet();
    return peer;
  };
  let peer = await accept();
  return {
    board,
    get rpc() {
      return peer.rpc;
    },
    async reconnect() {
      peer.socket.terminate();
      peer = await accept();
    },
    close: () => [backend.close(), ota.close()],
  };
}

async function mqttRig(
  kind: BrokerKind,
  device: boolean,
  runtime: Runtime,
  app?: App,
  link?: object,
): Promise<Rig> {
  const broker = await startBroker(kind);
  const [hears, sends] = device ? ["device-server", "devices/p2p/a"] : ["lab/a/out", "lab/a/in"];
  const peer = await mqttPeer(broker.url, hears, sends, device);
  const options = device
    ? { endpoint: `127.0.0.1:${broker.port}`, clientId: "a", subscribeTopic: sends }
    : { url: `${broker.url}/lab`, id: "a" };
  // The board subscribes before it announces itself.
  const online = () =>
    new Promise<void>((resolve) =>
      peer.client.on("message", function hear(_topic, bytes) {
        if (`${bytes}` === "online") resolve(void peer.client.off("message", hear));
      }),
    );
  const ready = device ? () => peer.greet() : online;
  await peer.client.subscribeAsync("lab/a/status");
  const connected = ready();
  const build = device ? buildWith("xiaozhi", "xiaozhiMqtt", app) : buildWith("mqtt", "mqtt", app);
  const board = await start(runtime, build, { secrets: linkSecret({ ...options, ...link }) });
  await connected;
  return {
    board,
    rpc: peer.rpc,
    async reconnect() {
      const reconnected = ready();
      // A broker ends the connection of a client whose id another takes.
      const usurper = await mqttPeer(broker.url, "none", "none", false, {
        clientId: "a",
        reconnectPeriod: 0,
      }).catch(() => {});
      await reconnected;
      usurper?.client.end(true);
    },
    close: () => peer.client.endAsync(true).then(broker.stop),
  };
}

export const rigKinds: RigKind[] = [
  { name: "serial", open: serialRig },
  { name: "http", open: httpRig },
  ...["xiaozhiEndpoint", "xiaozhiWebSocket", "xiaozhi"].map((name) => ({
    name,
    dials: true,
    open: webSocketRig.bind(null, name),
  })),
  ...brokerKinds.flatMap((kind) => [
    {
      name: `xiaozhiMqtt on ${kind}`,
      dials: true,
      limited: true,
      open: mqttRig.bind(null, kind, true),
    },
    { name: `mqtt on ${kind}`, dials: true, open: mqttRig.bind(null, kind, false) },
  ]),
];
