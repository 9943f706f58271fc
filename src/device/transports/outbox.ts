import { ticks } from "../platform/heartbeat";
import type { Message, Source } from "../server/channel";
import { discard, sizeOf } from "../server/message";

/** Takes the bytes of a message from `offset` on. The message has `total` bytes. */
export type WritePiece = (piece: string, offset: number, total: number) => void;

/** Sends messages in order, a piece at a time, as fast as the wire takes them. */
export class Outbox {
  /** How many messages wait behind the one being sent. */
  declare _backlog: number;
  declare _queue: Message[];
  declare _chunkBytes: number;
  declare _write: WritePiece;
  /** What is left of the message being sent; `_partOffset` bytes of the first part have been taken. */
  declare _parts: (string | Source)[];
  declare _partOffset: number;
  /** The piece being filled. It has `_filled` bytes and begins at `_offset`. */
  declare _piece: string;
  declare _filled: number;
  declare _offset: number;
  declare _total: number;
  /** Whether the wire is awaited, and whether a source is. */
  declare _waiting: boolean;
  declare _reading: boolean;
  /** The tick in which `pump` is running. A flag would stay set if memory ran out in it. */
  declare _pumpingIn: number;
  declare _closed: boolean;

  constructor(chunkBytes: number, write: WritePiece) {
    prepare(this, chunkBytes, write);
  }

  _send(message: Message): void {
    const size =
      typeof message === "string" && !(this._waiting || this._total || this._backlog) && message.length;
    if (!size || size > this._chunkBytes) return enqueue(this, message);
    this._waiting = true;
    this._write(message as string, 0, size);
  }

  /** Asks for the next piece. It may be called from within `write`. */
  _drained(): void {
    this._waiting = this._closed;
    if (this._total || this._backlog) pump(this);
  }

  _close(): void {
    close(this);
  }
}

function prepare(outbox: Outbox, chunkBytes: number, write: WritePiece): void {
  // Adding a member searches every prototype first, which a literal does not.
  Object.assign(outbox, {
    _waiting: false,
    _total: 0,
    _backlog: 0,
    _chunkBytes: chunkBytes,
    _write: write,
    _closed: false,
    _reading: false,
    _pumpingIn: 0,
    _offset: 0,
    _filled: 0,
    _partOffset: 0,
    _piece: "",
    _parts: [],
    _queue: [],
  });
}

function close(outbox: Outbox): void {
  outbox._closed = outbox._waiting = true;
  discard(outbox._parts.splice(0));
  for (const message of outbox._queue.splice(0)) discard(message);
  outbox._backlog = outbox._total = 0;
}

function enqueue(outbox: Outbox, message: Message): void {
  if (outbox._closed) return discard(message);
  outbox._backlog = outbox._queue.push(message);
  pump(outbox);
}

/** @hot */
function pump(outbox: Outbox): void {
  if (outbox._pumpingIn === ticks) return;
  outbox._pumpingIn = ticks;
  while (!(outbox._waiting || outbox._reading) && (outbox._total || (outbox._backlog && begin(outbox)))) {
    const part = outbox._parts[0];
    if (typeof part !== "string") read(outbox, part);
    else take(outbox, part.substr(outbox._partOffset, outbox._chunkBytes - outbox._filled), part.length);
  }
  outbox._pumpingIn = 0;
}

function begin(outbox: Outbox): true {
  outbox._backlog--;
  outbox._parts = ([] as (string | Source)[]).concat(outbox._queue.shift() as Message);
  outbox._total = sizeOf(outbox._parts);
  return true;
}

function read(outbox: Outbox, source: Source): void {
  outbox._reading = true;
  source._read(outbox._chunkBytes - outbox._filled, (bytes) => {
    outbox._reading = false;
    if (outbox._closed) return;
    take(outbox, bytes, source._length);
    pump(outbox);
  });
}

/** @hot */
function take(outbox: Outbox, bytes: string, partLength: number): void {
  const count = bytes.length;
  if ((outbox._partOffset += count) === partLength) endPart(outbox);
  // A slice of flash that is not joined to anything takes no RAM.
  const piece = outbox._filled ? outbox._piece + bytes : bytes;
  const offset = outbox._offset;
  const total = outbox._total;
  if ((outbox._filled += count) < outbox._chunkBytes && offset + outbox._filled < total) {
    outbox._piece = piece;
    return;
  }
  if ((outbox._offset += outbox._filled) === total) outbox._offset = outbox._total = 0;
  outbox._piece = "";
  outbox._filled = 0;
  outbox._waiting = true;
  outbox._write(piece, offset, total);
}

function endPart(outbox: Outbox): void {
  const part = outbox._parts.shift() as string | Source;
  if (typeof part !== "string" && part._close) part._close();
  outbox._partOffset = 0;
}
