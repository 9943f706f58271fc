// A stand-in for xiaozhi's MQTT gateway, which delivers with no subscription.
import { createServer, type Socket } from "node:net";
import { generate, type Packet, parser } from "mqtt-packet";
import { Arrivals, listen, Peer } from "../support/backend";

export const publishPacket = (payload: string, options = {}) =>
  generate({
    cmd: "publish",
    topic: "devices/p2p/a0_b1",
    payload,
    qos: 0,
    dup: false,
    retain: false,
    ...options,
  });

export class GatewayPeer extends Peer {
  readonly packets = new Arrivals<Packet>();
  largestPacket = 0;
  answersPings = true;

  constructor(readonly socket: Socket) {
    super((text) => socket.write(publishPacket(text)), true);
    const packets = parser().on("packet", (packet) => {
      this.packets.push(packet);
      this.largestPacket = Math.max(this.largestPacket, generate(packet).length);
      if (packet.cmd === "publish") this.receive(packet.payload as Buffer);
      if (packet.cmd === "pingreq" && this.answersPings) socket.write(generate({ cmd: "pingresp" }));
    });
    socket.on("data", (bytes) => packets.parse(bytes));
  }

  /** Answers the CONNECT, and returns it. */
  async admit(returnCode = 0) {
    const connect = await this.packets.take();
    this.socket.write(generate({ cmd: "connack", returnCode, sessionPresent: false }));
    return connect;
  }
}

export async function mqttGateway() {
  const peers = new Arrivals<GatewayPeer>();
  const listening = await listen(
    createServer({ noDelay: true }, (socket) => peers.push(new GatewayPeer(socket))),
  );
  return { ...listening, endpoint: `127.0.0.1:${listening.port}`, peers };
}
