import { MAX_MESSAGE_BYTES } from "../../server/limits";
import type { Connection } from "./connection";
import { type HttpRequest, httpRequest } from "./http-client";
import { canHold } from "./oversized";

/** Sends a request whose answer is small enough to hold. Throws a text if it cannot start. */
export function post(
  request: Omit<HttpRequest, "_onPiece" | "_onEnd">,
  done: (failure: string | undefined, status: number, body: string) => void,
): Connection {
  let body = "";
  const streamed = request as HttpRequest;
  streamed._onPiece = (piece) => {
    if (!canHold((body += piece).length)) {
      body = "";
      throw "The answer is over " + MAX_MESSAGE_BYTES + " bytes, or too large for the free memory";
    }
  };
  streamed._onEnd = (failure, status) => done(failure, status, body);
  return httpRequest(streamed);
}
