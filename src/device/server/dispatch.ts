// From a message's text to the method that serves it.
import { quote } from "../platform/json";
import { needsNoReply, serveBatch } from "./batch";
import { callTool } from "./call-tool";
import { ABORTED, failWith } from "./calls";
import type { Channel } from "./channel";
import { MAX_ID_BYTES } from "./limits";
import { listTools } from "./list-tools";
import { handleNotification, serveMethod } from "./methods";
import { parseMessage } from "./parse-message";
import { INTERNAL_ERROR, INVALID_REQUEST, METHOD_NOT_FOUND, refuse } from "./reply";
import type { Json, Request } from "./request";
import { requestMethods } from "./request-methods";

export { addCapability, capabilities, methods } from "./methods";
export { parseMessage };

/** The request being served. It stays set when the interpreter aborts, which no `catch` or `finally` sees. */
let running: Request | undefined;

/** @hot */
export function receive(text: string, channel: Channel): void {
  let message: Json;
  try {
    message = parseMessage(text);
  } catch (error) {
    return refuseText(channel, error);
  }
  dispatch(message, channel, text);
}

function refuseText(channel: Channel, error: Json): void {
  refuse({ _channel: channel, _id: "null" }, error.code || INTERNAL_ERROR, error.message);
}

/** An id as JSON. A number that the board would print with other digits is copied from the text. */
export function idJson(id: unknown, text?: string): string | undefined {
  if (typeof id === "string") return id.length <= MAX_ID_BYTES ? quote(id) : undefined;
  if (typeof id !== "number" || !isFinite(id)) return undefined;
  const written = /"id"\s*:\s*([-\d][-+.\deE]*)/g;
  for (let found = written.exec(text || ""); found; found = written.exec(text || "")) {
    const digits = found[1]
      .replace(/^-/, "")
      .replace(/[eE][-+]/, "e")
      .replace(/[eE]\d\d*$/, "")
      .replace(/\.\d\d*$/, "");
    const isJson = found[1].length <= MAX_ID_BYTES && (digits === "0" || /^[1-9]\d*$/.test(digits));
    if (isJson && JSON.parse(found[1]) === id) return found[1];
  }
  return "" + id;
}

function serveOther(message: Json, channel: Channel, text: string | undefined): void {
  if (Array.isArray(message)) return serveBatch(message, channel, (one, batch) => dispatch(one, batch, text));
  if (needsNoReply(message)) return handleNotification(message.method, message.params, channel);
  const id = message && idJson(message.id, text);
  const request = { _channel: channel, _id: id || "null" };
  if (id && message.jsonrpc === "2.0" && typeof message.method === "string") {
    refuse(request, METHOD_NOT_FOUND, "Unknown method: " + message.method);
  } else refuse(request, INVALID_REQUEST, "Not a JSON-RPC 2.0 request");
}

/** Serves a parsed message. `text` is where it came from. @hot */
export function dispatch(message: Json, channel: Channel, text?: string): void {
  if (!message || message.jsonrpc !== "2.0") return serveOther(message, channel, text);
  let id = message.id;
  if (id !== (id | 0)) {
    if (!(id = idJson(id, text))) return serveOther(message, channel, text);
  }
  const request = (running = {
    _channel: channel,
    _id: id,
    _outer: running,
    _params: message.params,
    __proto__: requestMethods,
  } as unknown as Request);
  try {
    if (message.method === "tools/call") callTool(request, message.params ?? {});
    else if (message.method === "tools/list") listTools(request, message.params ?? {});
    else if (!serveMethod(request, message.method)) serveOther(message, channel, text);
  } catch (error) {
    failWith(request, error);
  }
  running = request._outer;
}

/** Answers the requests that the interpreter aborted. Call it only from an event, when none can be running. */
export function failAborted(): void {
  while (running) {
    const request = running;
    running = request._outer;
    if (!request._channel._closed) failWith(request, ABORTED);
  }
}
