import { describeOnRuntimes, start } from "../support/board";
import { app, json } from "./rig";

const store = `
  server.AddTool("self.app.save", "", PropertyList([Property("key", "string"), Property("value", "string", { optional: true })]),
    ({ key, value }) => saveSetting(key, value));
  server.AddTool("self.app.load", "", PropertyList([Property("key", "string")]), ({ key }) => [loadSetting(key) ?? null]);`;

const save = (board, key, value?) => board.rpc.text("self.app.save", { key, value });
const load = async (board, key) => (await json(board, "self.app.load", { key }))[0];

describeOnRuntimes("settings", (runtime) => {
  test("any key and text come back after a restart, and an unchanged value is not written", async () => {
    const board = await start(runtime, app(store));
    const values = {
      on: "1",
      toString: '日本語 "😀"\n',
      ["a long name ".repeat(4) + "1"]: "x",
      ["a long name ".repeat(4) + "2"]: "",
    };
    expect(await load(board, "on")).toBe(null);
    for (const [key, value] of Object.entries(values)) await save(board, key, value);
    await board.restart();
    for (const [key, value] of Object.entries(values)) expect(await load(board, key)).toBe(value);

    const { writes } = board.faults;
    await save(board, "on", "1");
    expect(board.faults.writes).toBe(writes);
    await save(board, "on");
    expect(await load(board, "on")).toBe(null);
  });

  test("a power cut at each write, one after another, leaves the old value or the new one", async () => {
    const board = await start(runtime, app(store));
    await save(board, "other", "kept");
    let value = null;
    let cuts = 0;
    for (const nth of [1, 2])
      for (const progress of ["nothing", "erased", 1, 12, 30, 1000])
        for (const attempt of ["a", "b"]) {
          const next = `${nth} ${progress} ${attempt}`;
          board.faults.cutPowerAtWrite(nth, progress);
          const cut = new Promise((resolve) => board.once("powercut", () => resolve(true)));
          const wasCut = await Promise.race([
            cut,
            save(board, "key", next).then(
              () => false,
              () => true,
            ),
          ]);
          board.faults.cutPowerAtWrite(0);
          if (wasCut) await board.restart();
          cuts += +wasCut;
          const loaded = await load(board, "key");
          expect(wasCut ? [value, next] : [next]).toContain(loaded);
          value = loaded;
        }
    expect(cuts).toBeGreaterThan(15);
    expect(await load(board, "other")).toBe("kept");
  });

  test("a failed write is an error, and the old value stays", async () => {
    const board = await start(runtime, app(store));
    for (const value of ["first", "second"]) {
      await save(board, "key", value);
      board.faults.full = true;
      await expect(save(board, "key", "lost")).rejects.toThrow();
      expect(await load(board, "key")).toBe(value);
      board.faults.full = false;
    }
  });

  test("a full Storage is an error; once deleted files fill it, the board restarts to compact", async () => {
    const board = await start(runtime, app(store));
    await save(board, "key", "old");
    await board.evaluate(`(s => s.write("filler", "x", 0, s.getStats().freeBytes - 72))(require("Storage"))`);
    await expect(save(board, "key", "new")).rejects.toThrow("The setting key was not saved: Storage is full");
    expect(await load(board, "key")).toBe("old");

    await board.evaluate(`require("Storage").erase("filler")`);
    const booted = new Promise((resolve) => board.once("boot", resolve));
    await save(board, "key", "new").catch(() => booted.then(() => save(board, "key", "new")));
    expect(await load(board, "key")).toBe("new");
  });
});
