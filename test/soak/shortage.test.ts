// Memory that runs out in the SDK's own code, at each point of a request's way.
import { setTimeout as sleep } from "node:timers/promises";
import { describeOnInterpreter } from "../support/board";
import { rawKinds, type RawRig } from "./raw-rigs";
import { call, inTime, report, sample, soakApp, TIME_LIMIT_MS } from "./setup";

const REQUESTS = [
  call("set", { count: 1 }),
  call("echo", { text: "智".repeat(130) }),
  { method: "tools/list" },
  call("image", { count: 1500 }),
  call("sleep", { count: 1 }),
];
const FREE = process.env.SOAK ? Array.from({ length: 30 }, (_, step) => 100 + step * 15) : [220, 520];

/** The request's reply or an error without an id, or nothing if the connection or the interpreter ends first. */
function ask(rig: RawRig, message: object, id: string) {
  const { board, wire } = rig;
  if (wire.destroyed || !board.serial.readable) return Promise.resolve(undefined);
  const text = Buffer.from(JSON.stringify({ jsonrpc: "2.0", id, ...message })).toString("latin1");
  wire.write(rig.frame(text), "latin1");
  let end: () => void;
  const answer = new Promise((resolve) => {
    wire.on("close", (end = () => resolve(undefined)));
    board.on("exit", end);
    rig.heard.peek((reply) => reply.id === id || (reply.error && !reply.id)).then(resolve);
  });
  return inTime(answer, () => text).finally(() => (wire.off("close", end), board.off("exit", end)));
}

describeOnInterpreter("a shortage of memory", () =>
  it.each(sample(rawKinds))(
    "on $name gives one reply, one error or a cut connection, and then the board serves again",
    async (kind) => {
      const outcomes = { served: 0, refused: 0, cut: 0, crashed: 0 };
      let rig: RawRig;
      let crashed = true;

      async function attempt(free: number, request: object) {
        await ask(rig, call("squeeze", { free, ms: 60 }), "squeeze");
        await sleep(30);
        const reply = await ask(rig, request, "squeezed");
        await sleep(60);
        const heard = rig.heard.clear();
        while (!crashed && !(await ask(rig, { method: "ping" }, "after"))?.result) {
          const exit = new Promise((resolve) => (crashed ? resolve(0) : rig.board.once("exit", resolve)));
          if (rig.wire.destroyed) await inTime(Promise.race([rig.renew(), exit]), () => "a new connection");
          heard.push(...rig.heard.clear());
        }
        heard.push(...rig.heard.clear());
        expect(heard.filter(({ id }) => id === "squeezed").length).toBeLessThanOrEqual(1);
        // On a serial line, a reply that was cut short is a line that is not JSON.
        const wasCut = heard.some(({ error }) => error?.message === "A message could not be finished");
        expect(rig.faults.splice(0).slice(+wasCut)).toEqual([]);
        return !reply ? "cut" : reply.result && !reply.result.isError ? "served" : "refused";
      }

      for (const free of FREE) {
        for (const request of REQUESTS) {
          // The firmware does not check every allocation. A chip restarts where the Linux build ends.
          if (crashed) {
            rig?.close();
            // A link that dialled again before the memory is back would wait out its handshake's time limit.
            rig = await kind.open(soakApp, { maxRetryMs: 200 });
            crashed = false;
            rig.board.once("exit", () => (crashed = true));
          }
          const outcome = await attempt(free, request);
          outcomes[crashed ? "crashed" : outcome]++;
        }
      }
      rig.close();
      report(`${kind.name}: ${JSON.stringify(outcomes)}`);
      expect(outcomes.served).toBeGreaterThan(0);
    },
    TIME_LIMIT_MS,
  ),
);
