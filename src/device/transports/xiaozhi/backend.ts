import type { Transport } from "../../server/channel";
import { hasCalls } from "../../server/calls";
import { onToolsChanged } from "../../server/tools";
import { keepConnected, type Link, type LinkOptions } from "../net/link";

export interface XiaozhiOptions extends LinkOptions {
  /** Whether the backend may list and call user-only tools. By default a device's may, and an endpoint may not. */
  userTools?: boolean;
}

export interface XiaozhiTransport extends Transport {
  _link?: Link;
}

export const TAG = "xiaozhi";
/** Lets a run of changes, and the replies of the calls that made them, pass before the board dials again. */
const RELIST_DELAY_MS = 1000;

/** What the four transports share: a lasting link, renewed when the tools change. */
export function backendTransport<Kind extends XiaozhiTransport>(
  options: LinkOptions,
  open: (link: Link) => void,
): Kind {
  const transport: XiaozhiTransport = {
    start() {
      const link = (transport._link = keepConnected(TAG, options, open));
      let changes = 0;
      // The backend lists once a connection, and ignores list_changed.
      onToolsChanged(function relist() {
        const channel = link._channel;
        const change = ++changes;
        if (!channel) return;
        setTimeout(() => {
          if (change !== changes || link._channel !== channel) return;
          if (hasCalls(channel) || link._connection!._outbox) relist();
          else link._redial(0);
        }, RELIST_DELAY_MS);
      });
    },
  };
  return transport as Kind;
}
