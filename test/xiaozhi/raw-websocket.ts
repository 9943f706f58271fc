// A WebSocket server that writes whatever bytes a test gives it, and shows each frame of the board's.
import { createHash } from "node:crypto";
import { createServer, type Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { Arrivals, listen } from "../support/backend";

export const [TEXT, BINARY, CLOSE, PING, PONG, FINAL] = [1, 2, 8, 9, 10, 0x80];

/** `lengthBytes` may be longer than the payload needs. */
export function frame(first: number, payload: string | Buffer = "", lengthBytes?: 0 | 2 | 8) {
  const bytes = Buffer.from(payload);
  const extended = Buffer.alloc(lengthBytes ?? (bytes.length < 126 ? 0 : bytes.length < 65536 ? 2 : 8));
  if (extended.length === 2) extended.writeUInt16BE(bytes.length);
  if (extended.length === 8) extended.writeBigUInt64BE(BigInt(bytes.length));
  return Buffer.concat([
    Buffer.of(first, { 0: bytes.length, 2: 126, 8: 127 }[extended.length]!),
    extended,
    bytes,
  ]);
}

/** Writes the bytes in separate segments, cut at the offsets. */
export async function writeSplit(socket: Socket, bytes: Buffer, cuts: number[]) {
  let start = 0;
  for (const end of [...cuts].sort((a, b) => a - b).concat(bytes.length)) {
    socket.write(bytes.subarray(start, end));
    start = end;
    await sleep(3);
  }
}

export class RawPeer {
  readonly frames = new Arrivals<{ first: number; key: string; payload: Buffer }>();
  private input = Buffer.alloc(0);

  constructor(
    readonly socket: Socket,
    readonly head: string,
  ) {
    socket.on("data", (bytes) => this.read(bytes));
  }

  get acceptance() {
    const key = /^Sec-WebSocket-Key: (\S+)/m.exec(this.head)![1];
    const accept = createHash("sha1").update(`${key}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`).digest("base64");
    const fields = `upgrade: WebSocket\r\nConnection: upgrade\r\nSEC-WEBSOCKET-ACCEPT: ${accept}`;
    return Buffer.from(`HTTP/1.1 101 Switching Protocols\r\n${fields}\r\n\r\n`);
  }

  accept(...following: Buffer[]) {
    this.socket.write(Buffer.concat([this.acceptance, ...following]));
    return this;
  }

  payloadOf = async (first: number) => (await this.frames.take((each) => each.first === first)).payload;
  reply = async () => JSON.parse(`${await this.payloadOf(FINAL | TEXT)}`);

  private read(bytes: Buffer) {
    let input = Buffer.concat([this.input, bytes]);
    while (input.length >= 6) {
      if (input[1] < 0x80) throw new Error("The board sent an unmasked frame");
      const [length, start] = input[1] === 0xfe ? [input.readUInt16BE(2), 8] : [input[1] & 127, 6];
      if (input.length < start + length) break;
      const key = input.subarray(start - 4, start);
      const payload = Buffer.from(
        input.subarray(start, start + length).map((byte, at) => byte ^ key[at % 4]),
      );
      this.frames.push({ first: input[0], key: key.toString("hex"), payload });
      input = input.subarray(start + length);
    }
    this.input = input;
  }
}

export async function rawBackend() {
  const peers = new Arrivals<RawPeer>();
  const listening = await listen(
    createServer({ noDelay: true }, (socket) =>
      socket.once("data", (head) => peers.push(new RawPeer(socket, `${head}`))),
    ),
  );
  return { ...listening, url: `ws://127.0.0.1:${listening.port}/mcp/?token=s3cret`, peers };
}
