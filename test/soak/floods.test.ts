// No client can take the board from another.
import { setTimeout as sleep } from "node:timers/promises";
import { rawKinds } from "./raw-rigs";
import { aborts, call, holdAllBut, inTime, runtime, soakApp, text, withMotor } from "./setup";

const withSerial = (imports: string, connect: string) =>
  soakApp(
    `${imports} import { serial as line } from "espruino-mcp/serial";`,
    `server.Connect(line()); ${connect}`,
  );

describe.each(rawKinds.slice(1))(`$name beside serial (${runtime.name})`, (kind) =>
  it("serves the serial line while a client floods or never reads, and then that client again", async () => {
    const rig = await kind.open(withSerial);
    const send = (message: object, times = 1) =>
      rig.wire.write(rig.frame(text(message)).repeat(times), "latin1");
    const excesses = [
      () => send({ method: "tools/list" }, 400),
      () => send(call("sleep", { count: 5 }), 200),
      () => (
        rig.wire.pause(),
        send(call("image", { count: 100_000_000 })),
        send({ method: "tools/list" }, 200)
      ),
    ];
    try {
      for (const excess of excesses) {
        excess();
        for (let count = 0; count < 20; count++) {
          expect(await inTime(rig.board.rpc.text("set", { count }), () => `${excess}`)).toBe("true");
          await sleep(5);
        }
        const renewed = rig.renew();
        rig.wire.destroy();
        await inTime(renewed, () => "a new connection");
        rig.wire.write(rig.frame(text({ method: "ping" }, "again")), "latin1");
        await inTime(
          rig.heard.take(({ id }) => id === "again"),
          () => "the ping",
        );
      }
      expect(rig.faults).toEqual([]);
      expect(aborts(rig.board)).toEqual([]);
    } finally {
      await rig.close();
    }
  }),
);

// Over HTTP a connection's requests are served one at a time.
const dialling = rawKinds.slice(2);

describe.each(dialling)(`$name with a motor (${runtime.name})`, (kind) =>
  it("answers each of a few calls in one write, and gives up a flood before memory runs out", async () => {
    const rig = await kind.open(withMotor);
    const calls = [call("sleep", { count: 30 }), call("self.motor.rotate_left", { duration_ms: 30 })];
    const burst = (message: object, ids: number[]) =>
      rig.wire.write(ids.map((id) => rig.frame(text(message, id))).join(""), "latin1");
    const replyTo = (id: number) =>
      inTime(
        rig.heard.take((reply) => reply.id === id),
        () => `reply ${id}`,
      );
    try {
      for (const message of calls) {
        burst(message, [0]);
        await replyTo(0);
      }
      await holdAllBut(rig.board, 900);
      burst({ method: "resources/read", params: { uri: "soak://word/a" } }, [5, 6]);
      for (const id of [5, 6]) expect(await replyTo(id)).toHaveProperty("result.contents");
      for (const message of calls) {
        burst(message, [1, 2, 3]);
        for (const id of [1, 2, 3]) expect(await replyTo(id)).toHaveProperty("result");
        burst(message, Array(200).fill(4));
        await sleep(300);
        const renewed = rig.renew();
        rig.wire.destroy();
        await inTime(renewed, () => "a new connection");
      }
      expect(rig.faults).toEqual([]);
      expect(aborts(rig.board)).toEqual([]);
    } finally {
      await rig.close();
    }
  }),
);
