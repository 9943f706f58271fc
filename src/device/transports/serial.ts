import { consoleLine } from "../platform/consoles";
import { halt } from "../platform/halt";
import { quote, toJson } from "../platform/json";
import type { Channel, Message, Transport } from "../server/channel";
import { openChannel } from "../server/channels";
import { receive } from "../server/dispatch";
import { MAX_MESSAGE_BYTES } from "../server/limits";
import { KNOCK } from "../update/layout";
import { Outbox } from "./outbox";

export interface SerialOptions {
  /** Whether user-only tools may be listed and called on this line. */
  userTools?: boolean;
}

/** The size of the UART's FIFO. A longer write would hold up every timer until the wire took it. */
const PIECE_BYTES = 128;

let line: Serial;
let channel: Channel;
let outbox: Outbox;
/** The start of a line whose end has not arrived, or undefined while one is being dropped. */
let partial: string | undefined = "";

function writePiece(piece: string, offset: number, total: number): void {
  line.write(piece);
  if (offset + piece.length < total) {
    setTimeout(() => outbox._drained(), 0);
  } else {
    line.write("\n");
    outbox._drained();
  }
}

function send(message: Message): void {
  outbox._send(message);
}

function dropLine(reason: string): void {
  partial = undefined;
  send('{"jsonrpc":"2.0","id":null,"error":{"code":-32600,"message":"' + reason + '"}}');
}

function readData(data: string): void {
  const end = data.indexOf("\n");
  if (partial !== undefined) {
    partial += end < 0 ? data : data.substr(0, end);
    if (partial.length > MAX_MESSAGE_BYTES + 1) dropLine("The line is over " + MAX_MESSAGE_BYTES + " bytes");
  }
  if (end < 0) return;
  const text = partial;
  partial = "";
  if (text === KNOCK) {
    halt();
    E.setConsole(line, { force: true });
    reset();
  } else if (text && text !== "\r") receive(text, channel);
  if (end + 1 < data.length) readData(data.substr(end + 1));
}

function log(): void {
  // eslint-disable-next-line prefer-rest-params -- the firmware has no rest parameters
  const text = [].map
    .call(arguments, (part) => (typeof part === "object" ? toJson(part) : "" + part))
    .join(" ");
  send(
    '{"jsonrpc":"2.0","method":"notifications/message","params":{"level":"info","data":' + quote(text) + "}}",
  );
}

/** Serves MCP on the console's line, a message a line. Logs become `notifications/message`. */
export function serial(options?: SerialOptions): Transport {
  return {
    start() {
      line = consoleLine();
      channel = { _transport: "serial", _send: send, _userTools: options && options.userTools };
      outbox = new Outbox(PIECE_BYTES, writePiece);
      E.setConsole(null, { force: true });
      console.log = console.debug = console.info = console.warn = console.error = log;
      (global as unknown as { print: unknown }).print = log;
      line.on("data", readData);
      openChannel(channel);
    },
  };
}
