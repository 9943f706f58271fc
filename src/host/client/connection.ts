import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { McpError, ResultSchema, type Tool } from "@modelcontextprotocol/sdk/types.js";
import { UserError } from "../user-error";
import type { BoardTransport } from "./board-transport";
import { HttpTransport, type HttpOptions } from "./http-transport";
import { openLine, type LineOptions } from "./line";
import { LineTransport, type LineTransportOptions } from "./line-transport";
import { parseTarget, type Target } from "./target";

export type ConnectOptions = LineOptions & LineTransportOptions & HttpOptions;

/** An MCP SDK transport to a board, not yet started. */
export async function openTransport(
  board: Target | string | undefined,
  options: ConnectOptions = {},
): Promise<BoardTransport> {
  const target = typeof board === "object" ? board : parseTarget(board);
  if (target.kind === "http") return new HttpTransport(target.url, options);
  return new LineTransport(await openLine(target, options), options);
}

/** An initialized client on the transport. Closing the client closes the transport. */
export async function connectClient(transport: BoardTransport): Promise<Client> {
  const client = new Client({ name: "espruino-mcp", version: "1" });
  try {
    await client.connect(transport, { timeout: 20_000 });
    return client;
  } catch (error) {
    await transport.close();
    throw error instanceof McpError ? new UserError(`${reasonOf(error)}.`) : error;
  }
}

/** Every page of the board's tools. User-only ones come only on request, and only where the transport allows. */
export async function listTools(
  client: Client,
  { withUserTools = false }: { withUserTools?: boolean } = {},
): Promise<Tool[]> {
  const tools: Tool[] = [];
  const cursors = new Set<unknown>();
  let cursor: unknown;
  do {
    cursors.add(cursor);
    const params = { ...(cursor ? { cursor } : {}), ...(withUserTools && { withUserTools }) };
    // Not client.listTools(), which compiles a validator for each output schema.
    const page = await client.request({ method: "tools/list", params }, ResultSchema);
    tools.push(...(page.tools as Tool[]));
    cursor = page.nextCursor;
  } while (cursor && !cursors.has(cursor));
  return tools;
}

/** An error's message without the SDK's prefix. */
export function reasonOf(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).replace(/^(MCP error -?\d+: )+/, "");
}
