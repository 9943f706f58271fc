import { halt } from "../../platform/halt";
import { onTick } from "../../platform/heartbeat";
import { Log } from "../../platform/log";
import { joinWifi, macAddress } from "../../platform/wifi";
import type { Channel } from "../../server/channel";
import { closeChannel, openChannel } from "../../server/channels";
import type { Connection } from "./connection";
import type { TlsOptions } from "./dial";

export interface LinkOptions extends TlsOptions {
  /** The time between pings, 15,000 by default. A peer that leaves two unanswered is dropped. */
  keepAliveMs?: number;
  /** The longest wait between attempts to connect, 60,000 by default. */
  maxRetryMs?: number;
}

/** A connection to one peer that is renewed for good. */
export interface Link {
  _options: LinkOptions;
  /** The socket of the current attempt. Whoever opens it puts it here. */
  _connection?: Connection;
  _channel?: Channel;
  /** Pings since the last answer. The protocol sets it to 0 when one comes. */
  _unanswered: number;
  /** Ends the handshake: the channel serves until the link drops, and `ping` runs at each keep-alive. */
  _establish(channel: Channel, ping: () => void): void;
  /** Closes the connection after a fault, stops motion, and dials again after a back-off. */
  _drop(reason: string): void;
  /** Closes the connection by choice, and dials again after the delay. */
  _redial(delayMs: number): void;
}

export const KEEP_ALIVE_MS = 15000;
const MAX_RETRY_MS = 60000;
const FIRST_RETRY_MS = 500;
const HANDSHAKE_MS = 10000;
const TICK_MS = 250;
const MAX_UNANSWERED = 2;

/** Joins Wi-Fi and calls `open` for each attempt, never while the last socket is open. It may throw a reason. */
export function keepConnected(tag: string, options: LinkOptions, open: (link: Link) => void): Link {
  let retryMs = FIRST_RETRY_MS;
  let ping: (() => void) | undefined;
  let closing: Connection | undefined;

  let leftMs = 0;

  /** Counting the heartbeat's ticks outlasts running out of memory, which can remove a timer. */
  function wait(delayMs: number): void {
    leftMs = delayMs;
    if (delayMs < TICK_MS) setTimeout(() => leftMs < TICK_MS && step(), delayMs);
  }

  function step(): void {
    if (closing) {
      closing._close(true);
      closing = undefined;
      // The firmware closes it in its next pass, which comes before the next timer.
      wait(1);
    } else if (ping) {
      if (link._unanswered >= MAX_UNANSWERED) return link._drop("The peer has gone silent");
      // Some peers accept a connection and then refuse it, so only one that lasts resets the back-off.
      retryMs = FIRST_RETRY_MS;
      link._unanswered++;
      wait(options.keepAliveMs || KEEP_ALIVE_MS);
      ping();
    } else if (link._connection) {
      link._drop("No answer from the peer");
    } else if (joinWifi()) {
      // Every board boots with the same random sequence. Neither half of the seed may be zero.
      E.srand(E.CRC32(macAddress() + getTime() + Math.random()) | 0x10001);
      wait(HANDSHAKE_MS);
      try {
        open(link);
      } catch (reason) {
        link._drop("" + reason);
      }
    } else wait(TICK_MS);
  }

  const link: Link = {
    _options: options,
    _unanswered: 0,
    _establish(channel, sendPing) {
      link._channel = channel;
      link._unanswered = 0;
      ping = sendPing;
      wait(options.keepAliveMs || KEEP_ALIVE_MS);
      openChannel(channel);
      Log.info(tag, "Connected");
    },
    _drop(reason) {
      const served = link._channel;
      const delayMs = Math.min(retryMs, options.maxRetryMs || MAX_RETRY_MS);
      retryMs = delayMs * 2;
      link._redial(delayMs * (0.5 + Math.random() / 2));
      if (served) halt();
      Log.warn(tag, reason);
    },
    _redial(delayMs) {
      const channel = link._channel;
      closing = link._connection || closing;
      link._connection = link._channel = ping = undefined;
      wait(delayMs);
      if (closing) closing._close();
      if (channel) closeChannel(channel);
    },
  };

  require("Wifi").on("disconnected", () => {
    if (link._connection) link._drop("Wi-Fi was lost");
  });
  onTick(() => (leftMs -= TICK_MS) <= 0 && step());
  wait(0);
  return link;
}
