import type { Url } from "../../platform/url";
import type { Channel } from "../../server/channel";
import { MAX_MESSAGE_BYTES } from "../../server/limits";
import { type RequestFields, requestHead, responseHead } from "../net/client-head";
import { adoptSocket, SOCKET_BYTES } from "../net/connection";
import { dial } from "../net/dial";
import type { Link } from "../net/link";
import { OPENING_BYTES } from "../net/oversized";
import { BINARY, CLOSE, CONTINUATION, FINAL, frame, PING, PONG, TEXT } from "./frames";

export interface WebSocketSession {
  _url: Url;
  _fields?: RequestFields;
  /** The channel that the link opens after the handshake. Send with `sendOn`, as text. */
  _channel: Channel;
  _onOpen?(): void;
  /** Runs with each keep-alive ping. */
  _onKeepAlive?(): void;
  /** The text of an oversized message is only its opening, for `oversizedError`. */
  _onText(text: string, oversized: boolean): void;
}

const ACCEPT_GUID = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
/** Leaves room in one pass of the socket for a frame's header and a ping. */
const PIECE_BYTES = SOCKET_BYTES - 8 - 6;

/** Sends each piece as a fragment of its own, so that pings and pongs can pass between them. */
function fragment(piece: string, offset: number, total: number): string {
  const opcode = offset ? CONTINUATION : TEXT;
  if (offset + piece.length === total) return frame(FINAL | opcode, piece);
  // TCP holds back the next segment until this one is acknowledged, which the pong does at once.
  return frame(opcode, piece) + frame(FINAL | PING, "");
}

/** Makes one attempt of a link: dials the server and upgrades. Binary messages are skipped unread. */
export function openWebSocket(link: Link, session: WebSocketSession): void {
  const onText = session._onText;
  let input = "";
  /** The current frame: its first byte, and the bytes still to come. */
  let first = 0;
  let remaining = 0;
  /** The current message: its opcode (0 between messages), its declared size so far, and its text. */
  let kind = 0;
  let size = 0;
  let text = "";
  /** Set until the handshake is over. */
  let nonce: string | undefined = btoa(E.toString(new Uint8Array(16).map(() => Math.random() * 256)));

  function read(bytes: string): void {
    input += bytes;
    if (nonce) upgrade();
    while (input && !nonce && link._connection === connection) {
      let at = 0;
      if (!remaining) {
        if (input.length < 2) return;
        first = input.charCodeAt(0);
        let length = input.charCodeAt(1);
        at = 2;
        if (length > 125) {
          if (length > 127 || first & 8) return control(0, 0);
          const end = length === 126 ? 4 : 10;
          if (input.length < end) return;
          for (length = 0; at < end; at++) length = length * 256 + input.charCodeAt(at);
        }
        const opcode = first & 0x7f;
        if (opcode > BINARY || !opcode === !kind) {
          if (first & 8 && input.length < 2 + length) return;
          control(first, length);
          continue;
        }
        kind = kind || opcode;
        size += remaining = length;
      }
      const piece = input.substr(at, Math.min(remaining, input.length));
      input = input.substr(at + piece.length);
      if (kind === TEXT) text += piece;
      if (size > MAX_MESSAGE_BYTES) text = text.substr(0, OPENING_BYTES);
      if (!(remaining -= piece.length) && first & FINAL) {
        // The state is ready for the next message first, since a handler may run out of memory.
        const message = kind === TEXT && text;
        const oversized = size > MAX_MESSAGE_BYTES;
        kind = size = 0;
        text = "";
        if (message) onText(message, oversized);
      }
    }
  }

  /** Handles a control frame. Anything else that comes here breaks the protocol. */
  function control(firstByte: number, length: number): void {
    const payload = input.substr(2, length);
    input = input.substr(2 + length);
    if (firstByte === (FINAL | PONG)) {
      link._unanswered = 0;
    } else if (firstByte === (FINAL | PING)) {
      connection._write(frame(FINAL | PONG, payload));
    } else if (firstByte === (FINAL | CLOSE)) {
      const code = length > 1 ? (payload.charCodeAt(0) << 8) | payload.charCodeAt(1) : 1005;
      connection._write(frame(FINAL | CLOSE, length > 1 ? payload.substr(0, 2) : ""));
      // The reason is left out, as it may quote the token.
      link._drop("The server closed with code " + code + (code === 1008 ? ". Check the token" : ""));
    } else {
      connection._write(frame(FINAL | CLOSE, "\x03\xea"));
      link._drop("The server sent a malformed frame");
    }
  }

  let upgrade = (): void => {
    try {
      const answer = responseHead(input);
      if (!answer) return;
      if (answer._status !== 101)
        throw "The server answered HTTP " + answer._status + ". Check the URL and token";
      const fields = answer._fields;
      // Some firmware has no crypto module. The accept key proves only that the peer speaks WebSocket.
      const accepted =
        !process.env.MODULES.includes("crypto") ||
        fields["sec-websocket-accept:"] === btoa(E.toString(require("crypto").SHA1(nonce + ACCEPT_GUID)));
      if (!accepted || (fields["upgrade:"] || "").toLowerCase() !== "websocket") {
        throw "The server's handshake is not WebSocket's";
      }
      input = answer._rest;
    } catch (reason) {
      return link._drop("" + reason);
    }
    const onOpen = session._onOpen;
    const onKeepAlive = session._onKeepAlive;
    link._establish(session._channel, () => {
      connection._write(frame(FINAL | PING, ""));
      if (onKeepAlive) onKeepAlive();
    });
    // Closures would keep all this for as long as the connection lasts.
    nonce = upgrade = session = undefined as never;
    if (onOpen) onOpen();
  };

  let head = requestHead(
    "GET",
    session._url,
    Object.assign(
      {
        Connection: "Upgrade",
        Upgrade: "websocket",
        "Sec-WebSocket-Version": 13,
        "Sec-WebSocket-Key": nonce,
      },
      session._fields,
    ),
  );
  const connection = adoptSocket(
    dial(session._url, link._options),
    read,
    () => link._drop("The server closed the connection"),
    PIECE_BYTES,
    fragment,
  );
  link._connection = connection;
  connection._write(head);
  head = "";
}
