import { once } from "node:events";
import { ExchangeLog } from "../../src/host/dev/exchange-log";
import { LOG_LENGTH } from "../../src/host/dev/protocol";
import { Store } from "../../src/host/dev/store";

test("a flood of lines becomes one update with the newest", async () => {
  const store = new Store({});
  for (let line = 0; line < 10_000; line++) store.addLine("info", `${line}`);
  const [{ lines }] = await once(store, "update");
  expect([lines.length, lines.at(-1).text]).toEqual([LOG_LENGTH, "9999"]);
});

test("an update holds only the members that changed", async () => {
  const store = new Store({ status: "running", tools: [{ name: "a" }] });
  store.set({ status: "stopped", tools: [{ name: "a" }] });
  expect((await once(store, "update"))[0].state).toEqual({ status: "stopped" });
});

test("replies are paired with their requests in any order, and a photo is abridged", () => {
  const store = new Store({});
  const log = new ExchangeLog(store);
  for (const id of [0, 1, 2, 3]) log.sent({ id, method: "tools/call", params: { name: `tool${id}` } });
  log.received({ id: 2, error: { code: -32602, message: "Unknown tool" } });
  log.received({ id: 1, result: { isError: true } });
  log.received({ id: 0, result: { data: "A".repeat(100_000) } });
  log.closed();
  const { exchanges } = store.snapshot();
  expect(exchanges.map(({ subject, outcome }) => `${subject} ${outcome}`)).toEqual([
    "tool0 ok",
    "tool1 failed",
    "tool2 failed",
    "tool3 unanswered",
  ]);
  expect(exchanges[0].received).toMatch(/"A{200}… \(100000 characters\)"/);
});
