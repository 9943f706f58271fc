import { Outbox } from "../outbox";

/** What the firmware moves through a socket in one pass of its idle loop. */
export const SOCKET_BYTES = 536;

/** Turns one piece of a message into the bytes for the wire. */
export type Encoder = (piece: string, offset: number, total: number) => string;

/** A socket with back-pressure. */
export interface Connection {
  _outbox: Outbox;
  /** Writes a few bytes ahead of the outbox. They are dropped if the peer has stopped reading. */
  _write(bytes: string): void;
  /** Drops the outbox and stops all callbacks. What was written is still sent, unless `now` is set. */
  _close(now?: boolean): void;
}

/**
 * Takes charge of a socket, accepted or dialled. `onData` is also called, with no bytes, after an
 * error has cut a callback short, so that it can go on with what it still holds.
 */
export function adoptSocket(
  socket: Socket,
  onData: (bytes: string) => void,
  onClose: () => void,
  pieceBytes?: number,
  encode?: Encoder,
): Connection {
  let unsent = 0;
  let waiting = false;
  let open = true;

  function write(bytes: string): void {
    unsent += bytes.length;
    try {
      socket.write(bytes);
    } catch {
      // The socket has closed, and its event is on the way.
    }
  }

  const outbox = new Outbox(pieceBytes || SOCKET_BYTES, (piece, offset, total) => {
    write(encode ? encode(piece, offset, total) : piece);
    // Filling each pass keeps replies in step with requests that arrive several to a pass.
    if (unsent < SOCKET_BYTES) outbox._drained();
    else waiting = true;
  });

  // The firmware removes a data listener in which an error was raised or memory ran out.
  function listen(flags?: unknown): void {
    socket.removeAllListeners("data");
    socket.on("data", onData);
    if (flags) {
      E.getErrorFlags();
      socket.emit("data", "");
    }
  }

  function close(now?: boolean): void {
    if (open) {
      open = false;
      E.removeListener("errorFlag", listen);
      socket.removeAllListeners();
      // Without a listener the firmware would keep whatever still arrives.
      socket.on("data", () => {});
      outbox._close();
      socket.end();
    }
    // end() waits for a peer that may never read. This is the firmware's own flag for closing at once.
    if (now) (socket as Socket & { clsNow?: boolean }).clsNow = true;
  }

  listen();
  E.on("errorFlag", listen);
  socket.on("drain", () => {
    unsent = 0;
    if (waiting) {
      waiting = false;
      outbox._drained();
    }
  });
  socket.on("close", () => {
    if (!open) return;
    close();
    onClose();
  });
  return {
    _outbox: outbox,
    _write(bytes) {
      if (unsent < 3 * SOCKET_BYTES) write(bytes);
    },
    _close: close,
  };
}
