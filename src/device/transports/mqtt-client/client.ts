import type { Url } from "../../platform/url";
import type { Channel, Message } from "../../server/channel";
import { MAX_MESSAGE_BYTES } from "../../server/limits";
import { discard, sizeOf, wrap } from "../../server/message";
import { adoptSocket, SOCKET_BYTES } from "../net/connection";
import { dial } from "../net/dial";
import { dropLink, establishLink, KEEP_ALIVE_MS, type Link } from "../net/link";
import { OPENING_BYTES } from "../net/oversized";
import {
  CONNACK,
  connectPacket,
  field,
  fixedHeader,
  type MqttLogin,
  PINGREQ_PACKET,
  PINGRESP,
  PUBLISH,
  SUBACK,
} from "./packets";

export interface MqttSession extends MqttLogin {
  _url: Url;
  /** The channel that the link opens once the broker has accepted the login. */
  _channel: Channel;
  _onOpen(): void;
  /** The payload of an oversized message is only its opening, for `oversizedError`. */
  _onMessage(payload: string, oversized: boolean, topic: string, retained: boolean): void;
}

const MAX_TOPIC_BYTES = 256;
const REFUSALS = "protocol version,client id,server unavailable,user name or password,not authorised";

function sendOn(link: Link, packet: Message): void {
  if (link._connection) link._connection._send(packet);
  else discard(packet);
}

export function publish(link: Link, topic: string, message: Message, retain?: boolean): void {
  const length = 2 + topic.length + sizeOf(message);
  // TCP holds back a second segment until the first is acknowledged, which an answer does at once.
  const prompt = length + 3 > SOCKET_BYTES ? PINGREQ_PACKET : "";
  sendOn(link, wrap(prompt + fixedHeader(retain ? 0x31 : 0x30, length) + field(topic), message, ""));
}

/** The link drops if the broker refuses. Packets are handled in order, so a publish may follow at once. */
export function subscribe(link: Link, topic: string): void {
  sendOn(link, fixedHeader(0x82, topic.length + 5) + "\x00\x01" + field(topic) + "\x00");
}

/** Makes one attempt of a link: dials the broker and logs in. */
export function openMqtt(link: Link, session: MqttSession): void {
  const onOpen = session._onOpen;
  const onMessage = session._onMessage;
  const channel = session._channel;
  let input = "";
  /** The current packet: its first byte, its length, the bytes still to come, and those kept. */
  let first = 0;
  let length = 0;
  let remaining = 0;
  let body = "";

  function handle(): void {
    let packet = body;
    body = "";
    const type = first >> 4;
    if (type === PUBLISH && link._channel) {
      const topicBytes = (packet.charCodeAt(0) << 8) | packet.charCodeAt(1);
      // The board subscribes at QoS 0, but a broker that subscribes for it may send with a packet id.
      const start = topicBytes + (first & 6 ? 4 : 2);
      if (!(start <= length) || first & 4) return dropLink(link, "The broker sent a malformed packet");
      if (first & 2) sendOn(link, "\x40\x02" + packet.substr(start - 2, 2));
      const oversized = length - start > MAX_MESSAGE_BYTES || packet.length < length;
      const payload = oversized ? packet.substr(start, OPENING_BYTES) : packet.substr(start);
      const topic = packet.substr(2, topicBytes);
      packet = ""; // eslint-disable-line no-useless-assignment -- frees it for the handler
      onMessage(payload, oversized, topic, !!(first & 1));
    } else if (type === PINGRESP) {
      link._unanswered = 0;
    } else if (type === CONNACK && length === 2 && !link._channel) {
      const code = packet.charCodeAt(1);
      if (code)
        return dropLink(link, "The broker refused the login: " + (REFUSALS.split(",")[code - 1] || code));
      establishLink(link, channel, () => sendOn(link, PINGREQ_PACKET));
      onOpen();
    } else if (type !== SUBACK) {
      dropLink(link, "The broker sent a malformed packet");
    } else if (packet.charCodeAt(2) > 2) dropLink(link, "The broker refused the subscription");
  }

  function read(bytes: string): void {
    input += bytes;
    while (input && link._connection === connection) {
      let at = 0;
      if (!remaining) {
        let digit;
        length = 0;
        do {
          if (++at > 4) return dropLink(link, "The broker sent a malformed packet");
          if (at >= input.length) return;
          digit = input.charCodeAt(at);
          length |= (digit & 127) << (7 * at - 7);
        } while (digit > 127);
        first = input.charCodeAt(0);
        remaining = length;
        at++;
      }
      const count = Math.min(remaining, input.length - at);
      if (length <= MAX_MESSAGE_BYTES + MAX_TOPIC_BYTES || body.length < MAX_TOPIC_BYTES + OPENING_BYTES) {
        body += input.substr(at, count);
      }
      input = input.substr(at + count);
      remaining -= count;
      if (!remaining) handle();
    }
  }

  const connection = adoptSocket(
    dial(session._url, link._options),
    read,
    (reason) => dropLink(link, reason),
    SOCKET_BYTES,
  );
  link._connection = connection;
  // The broker waits one and a half times this long, so it gives up on the board as the board does on it.
  const keepAliveSeconds = Math.min(Math.ceil((link._options.keepAliveMs || KEEP_ALIVE_MS) / 500), 65535);
  sendOn(link, connectPacket(session, keepAliveSeconds));
  // Closures keep the arguments, and with them the login.
  session = undefined as never; // eslint-disable-line no-useless-assignment
}
