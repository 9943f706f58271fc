import { once } from "node:events";
import { describeOnRuntimes, start } from "../support/board";

const script = `
  var S = require("Storage");
  function save() { S.write("a", "new a"); S.erase("b"); S.write("c", "new c"); }`;
const storage: [string, Buffer][] = ["a", "b"].map((name) => [name, Buffer.from(`old ${name}`)]);

describeOnRuntimes("Storage under faults", (runtime) => {
  it.each([
    [1, "nothing", ["old a", "old b", null]],
    [1, "erased", [null, "old b", null]],
    [1, 2, ["ne\xff\xff\xff", "old b", null]],
    [2, "nothing", ["new a", "old b", null]],
    [2, "erased", ["new a", null, null]],
    [3, 0, ["new a", null, "\xff".repeat(5)]],
  ] as const)("a power cut at write %i with progress %p", async (nth, progress, expected) => {
    const board = await start(runtime, { script }, { storage });
    board.faults.cutPowerAtWrite(nth, progress);
    const cut = once(board, "powercut");
    await expect(board.evaluate("save()")).rejects.toThrow("lost power");
    await cut;
    await expect(board.evaluate("0")).rejects.toThrow("The board is off");
    await board.restart();
    expect(await board.evaluate('["a", "b", "c"].map((name) => S.read(name))')).toEqual(expected);
  });

  it("loses the old file when a rewrite finds no room, as the firmware does", async () => {
    const board = await start(runtime, { script }, { storage });
    await board.evaluate('S.write("log", "x", 0, 2)');
    board.faults.full = true;
    await expect(board.evaluate("save()")).rejects.toThrow("Unable to find or create file");
    expect(await board.evaluate('[S.read("a"), S.write("log", "y", 1), S.read("log")]')).toEqual([
      null,
      true,
      "xy",
    ]);
  });

  it("holds 896 KB, and its files stay readable through a compaction", async () => {
    const board = await start(runtime, { script }, { storage });
    const fits = (name: string) =>
      board.evaluate(`S.write("${name}", "${name}", 0, 400000)`).catch(() => false);
    expect([await fits("x"), await fits("y"), await fits("z")]).toEqual([true, true, false]);
    await board.evaluate('S.erase("x")');
    expect(await fits("z")).toBe(true);
    const files = board.storage();
    expect(["a", "x", "y", "z"].map((name) => files.get(name)?.toString("latin1", 0, 1))).toEqual([
      "o",
      undefined,
      "y",
      "z",
    ]);
  });
});
