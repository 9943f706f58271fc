import { buildSource } from "../support/board";

const app = (body) => `
import { kPropertyTypeArray, kPropertyTypeBool, kPropertyTypeInteger as Int, kPropertyTypeString, McpServer, Property, PropertyList } from "espruino-mcp";
const server = McpServer.GetInstance();
${body}`;
const tool = (name, properties = "") =>
  `server.AddTool(${name}, "Does it", PropertyList([${properties}]), () => true);`;

describe("a bad definition stops the build", () => {
  test.each([
    [tool('"self.a.b"') + tool('"self.a.b"'), 'Tool "self.a.b" is already defined'],
    [tool('"self.a.b_c"') + tool('"self.a_b.c"'), 'collides with "self.a.b_c"'],
    [tool('"self.light.set brightness"'), /\.ts:4:1: Tool "self.light.set brightness".*no spaces/],
    [tool('"ライト制御"'), /Tool "ライト制御".*ASCII/],
    [tool('["ラ", "イト"].reverse().join("")'), /Tool "イトラ".*ASCII/],
    [tool('"self.a.b"', 'Property("n", Int, 200, 0, 100)'), /\.ts:4:1: .*"n" has the default 200/],
    [tool('"self.a.b"', 'Property("n", Int, 1.5)'), "has the default 1.5"],
    [tool('"self.a.b"', 'Property("n", Int, 9, 1)'), "minimum above its maximum"],
    [tool('"self.a.b"', 'Property("n", Int), Property("n", Int)'), "declared twice"],
    [
      tool('"self.a.b"', 'Property("s", kPropertyTypeString, { enum: ["a"], default: "b" })'),
      'has the default "b"',
    ],
    [`setTimeout(() => { ${tool('"a b"')} }, 1000);`, "no spaces"],
    [
      `for (const max of [9, 1]) ${tool('"self.a.t" + max', 'Property("n", Int, 5, 0, max)')}`,
      /"self.a.t1".*default 5/,
    ],
  ])("%s", async (body, message) => {
    await expect(buildSource(app(body))).rejects.toThrow(message);
  });
});

test("a name that is not self.module.function gets a warning", async () => {
  const { warnings } = await buildSource(
    app(["light-control", "setBrightness", "self.a.b"].map((name) => tool(`"${name}"`)).join("")),
  );
  expect(warnings.map((warning) => /"(.*)"/.exec(warning)![1])).toEqual(["light-control", "setBrightness"]);
});

test("an app carries only the parts of the server that it uses", async () => {
  const { script } = await buildSource(app(tool('"self.a.b"', 'Property("n", Int, 0, 9)')));
  expect(script.match(/Does it/g)).toHaveLength(1);
  expect(script).not.toMatch(/declared twice|resources\/|prompts\/|get_device_status|mimeType|RemoveTool/);
});

test("a handler's arguments are typed from its properties", async () => {
  const source = app(`
    type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
    const list = new PropertyList([
      Property("n", Int, 0, 9, "A digit"),
      new Property("flag", kPropertyTypeBool, true),
      Property("mode", kPropertyTypeString, { enum: ["a", "b"] }),
      Property("note", kPropertyTypeString, { optional: true }),
      Property("steps", kPropertyTypeArray, { items: Int }),
    ]).AddProperty(Property("last", kPropertyTypeString));
    server.AddTool("self.a.b", "", list, (args) => {
      type Expected = { n: number; flag: boolean; mode: "a" | "b"; note: string | undefined; steps: number[]; last: string };
      const same: Same<typeof args, Expected> = true;
      // @ts-expect-error
      return args.other && same;
    });
    // @ts-expect-error
    server.AddTool("self.a.c", "", PropertyList(), ({ n }) => n);
    // @ts-expect-error
    server.AddTool("self.a.d", "", PropertyList([Property("n", Int)]), ({ n }: { n: string }) => n);
    // @ts-expect-error
    server.AddTool("self.a.e", "", PropertyList(), () => ({ c: "1" }), { output: PropertyList([Property("c", Int)]) });
    // @ts-expect-error
    Property("flag", kPropertyTypeBool, 0, 1);
    // @ts-expect-error
    Property("s", kPropertyTypeString, 5);
  `);
  expect((await buildSource(source, { typeCheck: true })).script).toMatch("self.a.b");
  const wrong = app('server.AddTool("self.a.b", "", PropertyList([Property("r", Int)]), ({ red }) => red);');
  await expect(buildSource(wrong, { typeCheck: true })).rejects.toThrow("Property 'red' does not exist");
});
