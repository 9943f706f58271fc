import { parseUrl } from "../../platform/url";
import type { Message } from "../../server/channel";
import { sizeOf, wrap } from "../../server/message";
import { chunkedReader } from "./chunked-reader";
import { type RequestFields, requestHead, responseHead } from "./client-head";
import { adoptSocket, type Connection } from "./connection";
import { dial, type TlsOptions } from "./dial";

export interface HttpRequest {
  _url: string | undefined;
  _options: TlsOptions;
  _fields?: RequestFields;
  /** Makes the request a POST. */
  _body?: Message;
  /** Takes each piece of the answer's body. It may throw a text, which ends the request. */
  _onPiece(piece: string, status: number): void;
  /** Called once, with a reason if the whole answer did not come, unless the caller closed the connection. */
  _onEnd(failure: string | undefined, status: number): void;
}

/**
 * Sends one request and streams its answer. Throws a text if it cannot start. It follows no redirect
 * and sets no time limit: give up with `_close(true)`.
 */
export function httpRequest(request: HttpRequest): Connection {
  const url = parseUrl(request._url, "http");
  const body = request._body;
  const head = requestHead(
    body ? "POST" : "GET",
    url,
    Object.assign({ Connection: "close", "Content-Length": body && sizeOf(body) }, request._fields),
  );
  let input = "";
  let status = 0;
  /** Stays set if memory runs out in `read`, which may then have lost bytes. */
  let reading = false;
  let remaining = Infinity;
  let readChunks: ReturnType<typeof chunkedReader> | undefined;

  function end(failure?: string): void {
    connection._close(true);
    request._onEnd(failure, status);
  }

  function deliver(piece: string): void {
    if (piece) request._onPiece(piece, status);
  }

  /** Returns whether the answer is complete. */
  function read(bytes: string): boolean {
    if (!status) {
      const answer = responseHead((input += bytes));
      if (!answer) return false;
      input = "";
      if (answer._status < 200) return read(answer._rest);
      status = answer._status;
      bytes = answer._rest;
      const length = status === 204 || status === 304 ? "0" : answer._fields["content-length:"];
      if (/chunked/i.test(answer._fields["transfer-encoding:"] || "")) readChunks = chunkedReader(deliver);
      else if (length) remaining = +length;
      if (!(remaining >= 0)) throw "The answer's length is malformed";
    }
    if (readChunks) return readChunks(bytes) !== undefined;
    const piece = bytes.length > remaining ? bytes.substr(0, remaining) : bytes;
    remaining -= piece.length;
    deliver(piece);
    return !remaining;
  }

  const connection = adoptSocket(
    dial(url, request._options),
    (bytes) => {
      let failure: string | undefined;
      try {
        if (reading) throw "The board ran out of memory";
        reading = true;
        const complete = read(bytes);
        reading = false;
        if (!complete) return;
      } catch (reason) {
        failure = "" + reason;
      }
      end(failure);
    },
    (reason) => end(status && !readChunks && remaining === Infinity ? undefined : reason),
  );
  connection._send(body ? wrap(head, body, "") : head);
  return connection;
}
