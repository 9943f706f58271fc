import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { buildFile, describeOnRuntimes } from "../support/board";
import { runInNode, runOnBoard } from "./compare";

const folder = join(__dirname, "programs");
const topics = readdirSync(folder).map((name) => {
  const file = join(folder, name);
  const programs = [...readFileSync(file, "utf8").matchAll(/^program\(\s*"(.*?)",/gm)].map(
    (match) => match[1],
  );
  return { name, file, programs };
});

test("the suite has at least 150 programs", () => {
  expect(topics.flatMap(({ programs }) => programs).length).toBeGreaterThanOrEqual(150);
});

describeOnRuntimes("the same output as in Node", (runtime) => {
  describe.each(topics)("$name", ({ file, programs }) => {
    let expected, actual;
    beforeAll(async () => {
      expected = await runInNode(file);
      actual = await runOnBoard(runtime, buildFile(file, { typeCheck: true }));
    });

    test.each(programs)("%s", (name) => {
      expect(expected[name]).toMatch(/^(?!.*UNCAUGHT)./);
      expect(actual[name]).toBe(expected[name]);
    });
  });
});
