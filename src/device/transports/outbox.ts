import { ticks } from "../platform/heartbeat";
import type { Message, Source } from "../server/channel";
import { discard, sizeOf } from "../server/message";

/** Takes the bytes of a message from `offset` on. The message has `total` bytes. */
export type WritePiece = (piece: string, offset: number, total: number) => void;

/** Sends messages in order, a piece at a time, as fast as the wire takes them. */
export class Outbox {
  /** How many messages wait behind the one being sent. */
  declare _backlog: number;
  declare private _chunkBytes: number;
  declare private _write: WritePiece;
  declare private _queue: Message[];
  /** What is left of the message being sent; `_partOffset` bytes of the first part have been taken. */
  declare private _parts: (string | Source)[];
  declare private _partOffset: number;
  declare private _piece: string;
  declare private _offset: number;
  declare private _total: number;
  /** Whether the wire or a source is awaited. */
  declare private _waiting: boolean;
  declare private _reading: boolean;
  /** The tick in which `_pump` is running. A flag would stay set if memory ran out in it. */
  declare private _pumpingIn: number;
  declare private _closed: boolean;

  constructor(chunkBytes: number, write: WritePiece) {
    this._waiting = this._reading = this._closed = false;
    this._backlog = this._offset = this._total = this._pumpingIn = this._partOffset = 0;
    this._chunkBytes = chunkBytes;
    this._write = write;
    this._queue = [];
    this._parts = [];
    this._piece = "";
  }

  _send(message: Message): void {
    if (this._closed) return discard(message);
    this._backlog = this._queue.push(message);
    this._pump();
  }

  /** Asks for the next piece. It may be called from within `write`. */
  _drained(): void {
    this._waiting = false;
    if (this._backlog || this._offset < this._total) this._pump();
  }

  _close(): void {
    this._closed = true;
    this._queue.concat([this._parts]).forEach(discard);
    this._queue = [];
    this._parts = [];
    this._backlog = this._total = 0;
  }

  private _pump(): void {
    if (this._pumpingIn === ticks) return;
    this._pumpingIn = ticks;
    while (
      !this._waiting &&
      !this._reading &&
      (this._offset < this._total ? this._continue() : this._begin())
    );
    this._pumpingIn = 0;
  }

  private _begin(): boolean {
    if (!this._backlog) return false;
    this._backlog--;
    const message = this._queue.shift() as Message;
    const total = sizeOf(message);
    if (typeof message === "string" && total <= this._chunkBytes) {
      this._waiting = true;
      this._write(message, 0, total);
    } else {
      this._parts = typeof message === "string" ? [message] : message.slice();
      this._offset = 0;
      this._total = total;
    }
    return true;
  }

  private _continue(): boolean {
    const part = this._parts[0];
    const room = this._chunkBytes - this._piece.length;
    if (typeof part === "string") this._take(part.substr(this._partOffset, room), part.length);
    else {
      this._reading = true;
      part._read(room, (bytes) => {
        this._reading = false;
        if (this._closed) return;
        this._take(bytes, part._length);
        this._pump();
      });
    }
    return true;
  }

  private _take(bytes: string, partLength: number): void {
    if ((this._partOffset += bytes.length) >= partLength) {
      discard(this._parts.splice(0, 1));
      this._partOffset = 0;
    }
    // An unjoined slice of flash takes no RAM.
    const piece = this._piece ? this._piece + bytes : bytes;
    const offset = this._offset;
    const end = offset + piece.length;
    if (end - offset < this._chunkBytes && end < this._total) this._piece = piece;
    else {
      this._piece = "";
      this._offset = end;
      this._waiting = true;
      this._write(piece, offset, this._total);
    }
  }
}
