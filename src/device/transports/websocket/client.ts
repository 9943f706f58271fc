import type { Url } from "../../platform/url";
import { MAX_MESSAGE_BYTES } from "../../server/limits";
import type { RequestFields } from "../net/client-head";
import { adoptSocket, type Connection, SOCKET_BYTES, writeAhead } from "../net/connection";
import { dial } from "../net/dial";
import { dropLink, type Link } from "../net/link";
import { OPENING_BYTES } from "../net/oversized";
import { BINARY, CLOSE, CONTINUATION, FINAL, frameMaker, type MakeFrame, PING, PONG, TEXT } from "./frames";
import { finishHandshake, handshakeKey, handshakeRequest } from "./handshake";

export interface WebSocketSession {
  _url: Url;
  _fields?: RequestFields;
  /** Should establish the link. The connection sends text messages. */
  _onOpen(connection: Connection, ping: () => void): void;
  /** The text of an oversized message is only its opening, for `oversizedError`. */
  _onText(text: string, oversized: boolean): void;
}

/** Leaves room in one pass of the socket for a frame's header and a ping. */
const PIECE_BYTES = SOCKET_BYTES - 8 - 6;
const NO_STATUS = 1005;
const POLICY_VIOLATION = 1008;
const PROTOCOL_ERROR_PAYLOAD = "\x03\xea";

/** Handles a control frame. Anything else that comes here breaks the protocol. */
function control(link: Link, frame: MakeFrame, firstByte: number, payload: string): void {
  const connection = link._connection!;
  if (firstByte === (FINAL | PONG)) {
    link._unanswered = 0;
  } else if (firstByte === (FINAL | PING)) {
    writeAhead(connection, frame(FINAL | PONG, payload));
  } else if (firstByte === (FINAL | CLOSE)) {
    const code = payload.length > 1 ? (payload.charCodeAt(0) << 8) | payload.charCodeAt(1) : NO_STATUS;
    writeAhead(connection, frame(FINAL | CLOSE, payload.length > 1 ? payload.substr(0, 2) : ""));
    // The reason is left out, as it may quote the token.
    dropLink(
      link,
      "The server closed with code " + code + (code === POLICY_VIOLATION ? ". Check the token" : ""),
    );
  } else {
    writeAhead(connection, frame(FINAL | CLOSE, PROTOCOL_ERROR_PAYLOAD));
    dropLink(link, "The server sent a malformed frame");
  }
}

/** Makes one attempt of a link: dials the server and upgrades. Binary messages are skipped unread. */
export function openWebSocket(link: Link, session: WebSocketSession): void {
  // The interpreter searches variables in order, so the busiest come first.
  let input = "";
  /** The current frame's bytes still to come, and its first byte. */
  let remaining = 0;
  let first = 0;
  /** The current message: its opcode (0 between messages), its declared size so far, and its text. */
  let kind = 0;
  let size = 0;
  let text = "";
  /** Set until the handshake is over. */
  let key = handshakeKey();
  const onText = session._onText;
  const frame = frameMaker();

  function read(bytes: string): void {
    input += bytes;
    if (key) upgrade();
    while (input && !key && link._connection === connection) {
      let at = 0;
      if (!remaining) {
        first = input.charCodeAt(0);
        let length = input.charCodeAt(1);
        at = 2;
        if (length > 125) {
          if (length > 127 || first & CLOSE) return control(link, frame, 0, "");
          const end = length === 126 ? 4 : 10;
          for (length = 0; at < end; at++) length = length * 256 + input.charCodeAt(at);
        }
        if (input.length < at) return;
        if ((first & 0x7f) > BINARY || !(first & 0x7f) === !kind) {
          if (first & CLOSE && input.length < at + length) return;
          const payload = input.substr(at, first & CLOSE ? length : 0);
          input = input.substr(at + payload.length);
          control(link, frame, first, payload);
          continue;
        }
        kind = kind || first & 0x7f;
        size += remaining = length;
      }
      const end = at + remaining;
      const oversized = size > MAX_MESSAGE_BYTES;
      if (kind === TEXT) {
        text += end < input.length ? input.substring(at, end) : input.substr(at);
        if (oversized) text = text.substr(0, OPENING_BYTES);
      }
      if (end > input.length) {
        remaining = end - input.length;
        input = "";
        return;
      }
      input = input.substr(end);
      remaining = 0;
      if (first & FINAL) {
        // The state is ready for the next message first, since a handler may run out of memory.
        const message = text;
        text = "";
        kind = size = 0;
        if (message) onText(message, oversized);
      }
    }
  }

  let upgrade = (): void => {
    let rest;
    try {
      rest = finishHandshake(input, key);
    } catch (reason) {
      dropLink(link, "" + reason);
    }
    if (rest === undefined) return;
    const onOpen = session._onOpen;
    input = rest;
    // The closures would keep these, and the token in them, for as long as the connection lasts.
    key = upgrade = session = undefined as never;
    onOpen(connection, () => writeAhead(connection, frame(FINAL | PING, "")));
  };

  /** Sends each piece as a fragment of its own, so that pings and pongs can pass between them. */
  function fragment(piece: string, offset: number, total: number): string {
    const opcode = offset ? CONTINUATION : TEXT;
    if (offset + piece.length === total) return frame(FINAL | opcode, piece);
    // TCP holds back the next segment until this one is acknowledged, which the pong does at once.
    return frame(opcode, piece) + frame(FINAL | PING, "");
  }

  const connection = adoptSocket(
    dial(session._url, link._options),
    read,
    (reason) => dropLink(link, reason),
    PIECE_BYTES,
    fragment,
  );
  link._connection = connection;
  writeAhead(connection, handshakeRequest(session._url, session._fields, key));
}
