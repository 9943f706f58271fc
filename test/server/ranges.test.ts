import { buildSource, describeOnRuntimes, start } from "../support/board";

const RANGES = [
  [0, 0],
  [0, 255],
  [1, 100],
  [-90, 90],
  [-500, -20],
  [0, 2 ** 31 - 2],
  [0, 2 ** 31 - 1],
  [-(2 ** 31) + 1, -3],
  [-(2 ** 30) + 1, 2 ** 30 - 1],
  [2 ** 31 - 9, 2 ** 31 - 1],
  [-(2 ** 31), 2 ** 32],
];

const source = `
  import { McpServer, Property, PropertyList, kPropertyTypeInteger } from "espruino-mcp";
  import { serial } from "espruino-mcp/serial";
  const server = McpServer.GetInstance();
  ${RANGES.map(
    ([min, max], index) =>
      `server.AddTool("self.range.n${index}", "", PropertyList([Property("n", kPropertyTypeInteger, ${min}, ${max})]), ({ n }) => n);`,
  ).join("\n")}
  server.Connect(serial());`;

describeOnRuntimes("an integer's range", (runtime) => {
  test("holds its ends and nothing that wraps round to them", async () => {
    const { rpc } = await start(runtime, buildSource(source));
    for (const [index, [min, max]] of RANGES.entries()) {
      const span = max - min + 1;
      const shifts = [0, -1, 1, 0.5, -span, span, -(2 ** 32), 2 ** 32];
      for (const n of [min, max].flatMap((end) => shifts.map((shift) => end + shift))) {
        const { isError, content } = await rpc.call(`self.range.n${index}`, { n });
        const isValid = Number.isInteger(n) && n >= min && n <= max;
        expect([min, max, n, isError ? "refused" : +content[0].text]).toEqual([
          min,
          max,
          n,
          isValid ? n : "refused",
        ]);
      }
    }
  });
});
