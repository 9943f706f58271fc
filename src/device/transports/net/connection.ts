import type { Message } from "../../server/channel";
import { discard } from "../../server/message";
import { Outbox } from "../outbox";

/** What the firmware moves through a socket in one pass of its idle loop. */
export const SOCKET_BYTES = 536;
/** A peer is given up when this many messages wait for it, or when they leave too few variables free. */
const MAX_BACKLOG = 64;
const MIN_FREE_VARIABLES = 200;

/** Turns one piece of a message into the bytes for the wire. */
export type Encoder = (piece: string, offset: number, total: number) => string;

/** A socket with back-pressure. */
export interface Connection {
  _send(message: Message): void;
  /** Writes a few bytes ahead of the messages that wait. They are dropped if the peer has stopped reading. */
  _write(bytes: string): void;
  /** Drops the messages that wait, and stops all callbacks. What was written is still sent, unless `now`. */
  _close(now?: boolean): void;
  /** Exists only while messages wait. */
  _outbox?: Outbox;
}

/**
 * Takes charge of a socket. `onData` is also called, with no bytes, after an error has cut a callback
 * short, so that it can go on with what it still holds.
 */
export function adoptSocket(
  socket: Socket,
  onData: (bytes: string) => void,
  onLoss: (reason: string) => void,
  pieceBytes: number,
  encode?: Encoder,
): Connection {
  /** The bytes written since the socket last drained, or Infinity once it is closed. */
  let unsent = 0;
  /** What to do when the socket has drained. */
  let resume: (() => void) | undefined;

  const connection: Connection = {
    _send(message) {
      if (
        unsent < SOCKET_BYTES &&
        typeof message === "string" &&
        message.length <= pieceBytes &&
        !connection._outbox
      ) {
        write(encode ? encode(message, 0, message.length) : message);
      } else queue(message);
    },
    _write(bytes) {
      if (unsent < 3 * SOCKET_BYTES) write(bytes);
    },
    _close(now) {
      unsent = Infinity;
      E.removeListener("errorFlag", listen);
      socket.removeAllListeners();
      // Without a listener the firmware would keep whatever still arrives.
      socket.on("data", () => {});
      socket.end();
      // end() waits for a peer that may never read. This is the firmware's own flag for closing at once.
      if (now) (socket as Socket & { clsNow?: boolean }).clsNow = true;
      if (connection._outbox) connection._outbox._close();
      connection._outbox = resume = undefined;
    },
  };

  function write(bytes: string): void {
    unsent += bytes.length;
    try {
      socket.write(bytes);
    } catch {
      // The socket has closed, and its event is on the way.
    }
  }

  function queue(message: Message): void {
    if (unsent === Infinity) return discard(message);
    const outbox: Outbox =
      connection._outbox ||
      (connection._outbox = new Outbox(pieceBytes, (piece, offset, total) => {
        write(encode ? encode(piece, offset, total) : piece);
        // Filling each pass keeps replies in step with requests that arrive several to a pass.
        const ended = offset + piece.length === total;
        resume = () => {
          resume = undefined;
          if (ended && !outbox._backlog) connection._outbox = undefined;
          else outbox._drained();
        };
        if (unsent < SOCKET_BYTES) resume();
      }));
    outbox._send(message);
    if (
      outbox._backlog > MAX_BACKLOG ||
      (outbox._backlog > 1 && process.memory().free < MIN_FREE_VARIABLES)
    ) {
      connection._close(true);
      onLoss("The peer does not read its replies");
    }
  }

  // The firmware removes a data listener in which an error was raised or memory ran out.
  function listen(flags?: unknown): void {
    if (unsent === Infinity) return;
    socket.removeAllListeners("data");
    socket.on("data", onData);
    if (flags) socket.emit("data", "");
  }

  listen();
  E.on("errorFlag", listen);
  socket.on("drain", () => {
    if (unsent === Infinity) return;
    unsent = 0;
    if (resume) resume();
  });
  socket.on("close", () => {
    if (unsent === Infinity) return;
    connection._close();
    onLoss("The peer closed the connection");
  });
  return connection;
}
