// Stand-ins for a xiaozhi backend, on loopback: a WebSocket server, an HTTP server, and an MQTT peer.
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo, Server, Socket } from "node:net";
import { connectAsync } from "mqtt";
import { type WebSocket, WebSocketServer } from "ws";
import { Rpc } from "./rpc";

/** Things that arrive, for a test to take in order. */
export class Arrivals<T> {
  readonly all: T[] = [];
  private readonly untaken: T[] = [];
  private wake = () => {};

  push(item: T) {
    this.all.push(item);
    this.untaken.push(item);
    this.wake();
  }

  /** Takes all that are left, and forgets the rest. */
  clear(): T[] {
    this.all.length = 0;
    return this.untaken.splice(0);
  }

  /** Waits for one that matches, and leaves it. */
  async peek(matches: (item: T) => boolean): Promise<T> {
    while (!this.untaken.some(matches)) await new Promise<void>((resolve) => (this.wake = resolve));
    return this.untaken.find(matches)!;
  }

  async take(matches: (item: T) => boolean = () => true): Promise<T> {
    for (;;) {
      const index = this.untaken.findIndex(matches);
      if (index >= 0) return this.untaken.splice(index, 1)[0];
      await new Promise<void>((resolve) => (this.wake = resolve));
    }
  }
}

/** Listens on a free loopback port. `close` also ends the server's connections. */
export async function listen(server: Server) {
  const sockets = new Set<Socket>();
  server.on("connection", (socket) => {
    sockets.add(socket.on("error", () => {}).on("close", () => sockets.delete(socket)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    port: (server.address() as AddressInfo).port,
    sockets,
    close() {
      sockets.forEach((socket) => socket.destroy());
      server.close();
    },
  };
}

export const SESSION_ID = "6f1c2a9e-54b7-4d1a-9c3e-0a8b7d6e5f40";
const strictly = new TextDecoder("utf-8", { fatal: true });

/** The backend's end of a connection. In device mode, JSON-RPC travels in envelopes. */
export class Peer {
  readonly rpc: Rpc;
  /** Every message of the board's, envelopes included. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- tests look inside whatever arrives
  readonly heard = new Arrivals<any>();
  largestMessage = 0;

  constructor(
    readonly sendText: (text: string) => void,
    private readonly device: boolean,
  ) {
    this.rpc = new Rpc((text) => sendText(device ? `{"type": "mcp", "payload": ${text}}` : text));
  }

  receive(bytes: Buffer) {
    const text = strictly.decode(bytes);
    const message = JSON.parse(text);
    this.largestMessage = Math.max(this.largestMessage, bytes.length);
    this.heard.push(message);
    if (!this.device) this.rpc.receive(text);
    else if (message.type === "mcp") this.rpc.receive(JSON.stringify(message.payload));
  }

  /** Waits for the board's hello, answers it, and returns it. */
  async greet(sessionId = SESSION_ID) {
    const hello = await this.heard.take(({ type }) => type === "hello");
    this.sendText(JSON.stringify({ type: "hello", transport: hello.transport, session_id: sessionId }));
    return hello;
  }
}

export type WebSocketPeer = Peer & { socket: WebSocket; request: IncomingMessage };

export async function webSocketBackend(mode: "endpoint" | "device", options = {}) {
  const peers = new Arrivals<WebSocketPeer>();
  const server = createServer();
  new WebSocketServer({ server, ...options }).on("connection", (socket, request) => {
    const peer = Object.assign(new Peer((text) => socket.send(text), mode === "device"), { socket, request });
    socket.on("message", (bytes: Buffer) => peer.receive(bytes));
    socket.on("close", () => peer.rpc.close("the board closed the connection"));
    socket.on("error", (error) => peer.rpc.close(error.message));
    peers.push(peer);
  });
  const listening = await listen(server);
  return { ...listening, url: `ws://127.0.0.1:${listening.port}/xiaozhi/v1/`, peers };
}

export interface Exchange {
  request: IncomingMessage;
  response: ServerResponse;
  /** The request's body, which is not read until this is called. */
  body(): Promise<Buffer>;
  json(value: unknown, status?: number): void;
}

/** An HTTP server whose every request the test answers. */
export async function httpBackend() {
  const exchanges = new Arrivals<Exchange>();
  const listening = await listen(
    createServer((request, response) =>
      exchanges.push({
        request,
        response,
        body: async () => Buffer.concat(await request.toArray()),
        json: (value, status = 200) => void response.writeHead(status).end(JSON.stringify(value)),
      }),
    ),
  );
  return { ...listening, url: `http://127.0.0.1:${listening.port}`, exchanges };
}

/** A client of a broker that hears one topic and sends on another. It outlasts a restart of the broker. */
export async function mqttPeer(url: string, hears: string, sends: string, device: boolean, options = {}) {
  const client = await connectAsync(url, { reconnectPeriod: 50, ...options });
  const peer = new Peer((text) => client.publish(sends, text), device);
  client.on("message", (topic, bytes) => topic === hears && peer.receive(bytes));
  client.on("error", () => {});
  await client.subscribeAsync(hears);
  return Object.assign(peer, { client });
}
