import { buildSource, describeOnRuntimes, type Rpc, start } from "../support/board";

const APP = `
import { ImageContent, McpServer, Property, PropertyList } from "espruino-mcp";
import { serial } from "espruino-mcp/serial";
const server = McpServer.GetInstance();
server.AddPrompt("scene", "设置场景", PropertyList([
  Property("mood", "string", { enum: ["calm", "cosy", "party"], description: "The mood" }),
  Property("minutes", "integer", 30, 1, 120),
  Property("on", "boolean", { optional: true }),
]), (args) => JSON.stringify(args));
server.AddPrompt("talk", "Several messages", PropertyList(), async () => [
  new ImageContent("image/png", "\\x89PNG"), { role: "assistant", content: "看到了" },
]);
server.AddPrompt("empty", "Returns nothing", PropertyList(), () => undefined);
server.AddTool("remove", "Removes a prompt", PropertyList(), () => server.RemovePrompt("empty"));
server.Connect(serial());`;

describeOnRuntimes("prompts", (runtime) => {
  let rpc: Rpc;
  const get = (name: string, args?: unknown) => rpc.request("prompts/get", { name, arguments: args });
  const received = async (args: object) =>
    JSON.parse((await get("scene", args)).result.messages[0].content.text);
  beforeAll(async () => void ({ rpc } = await start(runtime, buildSource(APP))));

  it("lists prompts with their arguments, and announces nothing at boot", async () => {
    expect((await rpc.request("prompts/list")).result.prompts[0]).toEqual({
      name: "scene",
      description: "设置场景",
      arguments: [
        { name: "mood", description: "The mood", required: true },
        { name: "minutes", required: false },
        { name: "on", required: false },
      ],
    });
    expect(rpc.lines.join()).not.toContain("list_changed");
  });

  it("turns the texts that clients send into typed arguments", async () => {
    expect(await received({ mood: "calm", minutes: "5", on: "false" })).toEqual({
      mood: "calm",
      minutes: 5,
      on: false,
    });
    expect(await received({ mood: "calm", minutes: "" })).toEqual({ mood: "calm", minutes: 30 });
  });

  it("names an argument that is missing or wrong", async () => {
    expect((await get("scene")).error).toEqual({
      code: -32602,
      message: expect.stringMatching(/^Missing argument "mood"/),
    });
    expect((await get("scene", { mood: "calm", minutes: "500" })).error.message).toMatch(
      /"minutes".*1 to 120/,
    );
    for (const reply of [get("nothing"), get("scene", [])]) expect((await reply).error.code).toBe(-32602);
  });

  it("sends roles and content", async () => {
    expect((await get("talk")).result.messages).toEqual([
      { role: "user", content: { type: "image", mimeType: "image/png", data: btoa("\x89PNG") } },
      { role: "assistant", content: { type: "text", text: "看到了" } },
    ]);
    expect((await get("empty")).error.code).toBe(-32603);
  });

  it("completes an argument from its choices", async () => {
    const params = { ref: { type: "ref/prompt", name: "scene" }, argument: { name: "mood", value: "c" } };
    expect((await rpc.request("completion/complete", params)).result.completion.values).toEqual([
      "calm",
      "cosy",
    ]);
    expect(
      (await rpc.request("completion/complete", { ...params, ref: { type: "toString" } })).error.code,
    ).toBe(-32602);
  });

  it("announces a removed prompt", async () => {
    const announced = rpc.next(({ method }) => method === "notifications/prompts/list_changed");
    await rpc.call("remove");
    await announced;
    expect((await rpc.request("prompts/list")).result.prompts).toHaveLength(2);
  });
});
