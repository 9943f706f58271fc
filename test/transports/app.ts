/** The source of an app with the tools that the transports' tests call. */
export function appWith(imports: string, connect: string) {
  return `
    import { McpServer, ImageContent, Log, Property, PropertyList, kPropertyTypeInteger, kPropertyTypeString,
      onHalt, secret, sleep } from "espruino-mcp";
    ${imports}
    const server = McpServer.GetInstance();
    const count = PropertyList([Property("count", kPropertyTypeInteger, 0, 100000)]);
    const text = PropertyList([Property("text", kPropertyTypeString)]);
    const none = PropertyList();
    const FILLER = "${"x".repeat(9000)}";
    let release;
    let halts = 0;
    let added = 0;
    onHalt(() => halts++);
    function addTools(total) {
      while (total--) server.AddTool("self.added.tool_" + added++, "A tool that was added later", none, () => true);
    }
    server.AddTool("self.test.echo", "原样返回文本 😀", text, (args) => args.text);
    server.AddTool("self.test.optional", "Returns n", PropertyList([Property("n", kPropertyTypeInteger, 7)]), (args) => args.n);
    server.AddTool("self.test.fail", "Throws", none, () => { throw new Error("灯坏了"); });
    server.AddTool("self.test.hold", "Ends when released", none, () => new Promise((resolve) => (release = resolve)));
    server.AddTool("self.test.release", "Ends the held call", none, () => release("released"));
    server.AddTool("self.test.sleep", "Sleeps", count, (args) => sleep(args.count).then(() => "awake"));
    server.AddTool("self.test.repeat", "Returns so many x", count, (args) => FILLER.substr(0, args.count));
    server.AddTool("self.test.halts", "Counts halts", none, () => halts);
    server.AddTool("self.test.add", "Adds tools", count, (args) => addTools(args.count));
    server.AddTool("self.test.exhaust", "Runs out of memory", none, () => {
      for (const hoard = []; ; ) hoard[hoard.length] = 0;
    });
    server.AddTool("self.test.image", "Streams so many bytes", count, (args) => new ImageContent("image/jpeg", {
      length: args.count,
      read: (wanted, done) => done(undefined, "\\xff".repeat(wanted)),
      close() {},
    }));
    server.AddUserOnlyTool("self.test.owner", "For the owner", none, () => "owner");
    const link = JSON.parse(secret("LINK") || "{}");
    ${connect}
  `;
}

export const PUBLIC_TOOLS = 11;

/** The options of a link, as the secret that `appWith` reads. */
export const linkSecret = (options: object = {}) => ({
  LINK: JSON.stringify({ maxRetryMs: 50, ...options }),
});

/** Every name in a board's list, through all its pages. */
export async function listNames(rpc, params = {}): Promise<string[]> {
  const { tools, nextCursor } = (await rpc.request("tools/list", params)).result;
  const rest = nextCursor === undefined ? [] : await listNames(rpc, { ...params, cursor: nextCursor });
  return [...tools.map(({ name }) => name), ...rest];
}
