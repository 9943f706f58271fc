import { quote, toJson } from "../platform/json";
import { isSameUri } from "../platform/percent";
import { openChannel } from "./channels";
import { capabilities } from "./methods";
import { INVALID_PARAMS, refuse } from "./reply";
import type { Request } from "./request";
import { markListKnown } from "./tools";

/** For one client. */
export const MAX_SUBSCRIPTIONS = 16;
export const MAX_URI_BYTES = 256;

/** Serves `subscriptions/listen`: the request's channel hears what it asked for until it closes. */
export function listen(request: Request): void {
  const channel = request._channel;
  const asked = request._params.notifications;
  const uris = (asked && asked.resourceSubscriptions) ?? [];
  if (
    !asked ||
    !Array.isArray(uris) ||
    uris.length > MAX_SUBSCRIPTIONS ||
    uris.some((uri) => typeof uri !== "string" || uri.length > MAX_URI_BYTES)
  ) {
    const reason = '"notifications" is needed, with at most ' + MAX_SUBSCRIPTIONS + " resource URIs";
    return refuse(request, INVALID_PARAMS, reason);
  }
  const granted: Record<string, unknown> = {};
  for (const list of ["tools", "prompts", "resources"]) {
    if (asked[list + "ListChanged"] === true && capabilities.includes(list))
      granted[list + "ListChanged"] = true;
  }
  if (uris.length && capabilities.includes("resources")) granted.resourceSubscriptions = uris;

  const tag = '","params":{"_meta":{"io.modelcontextprotocol/subscriptionId":' + request._id + "}";
  const send = (method: string, members: string): void =>
    channel._send('{"jsonrpc":"2.0","method":"' + method + tag + members + "}}", true);
  // The closures below keep this scope for as long as the stream lasts.
  request._params = undefined;
  channel._notify = (method, uri?: string) => {
    const watched = uri && uris.find((each) => isSameUri(each, uri));
    if (watched) send(method, ',"uri":' + quote(watched));
    else if (!uri && granted[method.split("/")[1] + "ListChanged"]) send(method, "");
  };
  markListKnown();
  openChannel(channel);
  send("notifications/subscriptions/acknowledged", ',"notifications":' + toJson(granted));
}
