import { secret } from "../../platform/secrets";
import { parseUrl } from "../../platform/url";
import type { Channel } from "../../server/channel";
import { receive } from "../../server/dispatch";
import { establishLink } from "../net/link";
import { oversizedError } from "../net/oversized";
import { openWebSocket } from "../websocket/client";
import { backendTransport, type XiaozhiOptions, type XiaozhiTransport } from "./backend";

export interface XiaozhiEndpointOptions extends XiaozhiOptions {
  /** The agent's MCP endpoint, with its token. By default the secret MCP_ENDPOINT. */
  url?: string;
}

/** Adds the board's tools to a voice agent through its MCP endpoint. */
export function xiaozhiEndpoint(options?: XiaozhiEndpointOptions): XiaozhiTransport {
  const settings = options || {};
  return backendTransport(settings, (link) => {
    let channel: Channel;
    openWebSocket(link, {
      _url: parseUrl(settings.url || secret("MCP_ENDPOINT"), "ws"),
      _onOpen(connection, ping) {
        channel = {
          _send: connection._send,
          _transport: "xiaozhi-endpoint",
          _userTools: settings.userTools,
          _errorMember: true,
        };
        establishLink(link, channel, ping);
      },
      _onText: (text, oversized) =>
        oversized ? channel._send(oversizedError(text)) : receive(text, channel),
    });
  });
}
