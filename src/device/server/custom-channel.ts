// The channel behind `ParseMessage`: a reply goes to a function, a piece at a time.
import { Outbox } from "../transports/outbox";
import type { Channel, Message } from "./channel";
import type { Json } from "./request";

/** Takes the next piece. If it returns a promise, the piece after it waits for that. */
export type Write = (piece: string) => unknown;

export interface ParseOptions {
  /** The name that handlers and the call hook see. The default is "custom". */
  transport?: string;
  /** Whether user-only tools may be listed and called. */
  userTools?: boolean;
  /** The largest message that the peer takes. Lists are paged, and a larger result becomes an error. */
  maxBytes?: number;
  /** Any value that tells this peer from others, so that it can cancel only its own calls. */
  peer?: unknown;
  /** Called after the last piece of each message: the reply, and any progress before it. */
  end?(): void;
}

const PIECE_BYTES = 2048;

interface CustomChannel extends Channel {
  _write: Write;
  _end?(): void;
  _outbox?: Outbox;
}

function stream(channel: CustomChannel): Outbox {
  const outbox = new Outbox(PIECE_BYTES, (piece, offset, total) => {
    const written: Json = channel._write(piece);
    if (channel._end && offset + piece.length === total) channel._end();
    if (written instanceof Promise)
      written.then(
        () => outbox._drained(),
        () => outbox._close(),
      );
    else outbox._drained();
  });
  return outbox;
}

function sendInPieces(this: CustomChannel, message: Message): void {
  (this._outbox = this._outbox || stream(this))._send(message);
}

/** @hot */
export function customChannel(write: Write, options: ParseOptions | undefined): Channel {
  const channel: CustomChannel = {
    _transport: (options && options.transport) || "custom",
    _session: (options && options.peer) || "custom",
    _userTools: options && options.userTools,
    _maxBytes: options && options.maxBytes,
    _end: options && options.end,
    _write: write,
    _send: sendInPieces,
  };
  return channel;
}
