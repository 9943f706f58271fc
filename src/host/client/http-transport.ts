import {
  StreamableHTTPClientTransport,
  StreamableHTTPError,
} from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import type { JSONRPCMessage } from "@modelcontextprotocol/sdk/types.js";
import { UserError } from "../user-error";
import { BoardTransport } from "./board-transport";
import type { LineOptions } from "./line";
import { networkFailure } from "./network-failure";
import { sortMessage } from "./read-line";
import { publicUrl } from "./target";

export interface HttpOptions extends Pick<LineOptions, "onLog"> {
  /** The bearer token of a board on HTTP. */
  token?: string;
}

/** The SDK's Streamable HTTP client, made to close when the board goes away and to say why. */
export class HttpTransport extends BoardTransport {
  private readonly http: StreamableHTTPClientTransport;

  constructor(
    url: URL,
    private readonly options: HttpOptions,
  ) {
    super(publicUrl(url));
    if (url.username || url.password || url.searchParams.has("token")) {
      throw new UserError(`Leave the token out of ${this.name}: set MCP_TOKEN in .env or the environment.`);
    }
    // fetch would quote the whole header in its complaint.
    if (/[^ -~]/.test(options.token ?? "")) throw new UserError("MCP_TOKEN may hold only printable ASCII.");
    const headers = options.token ? { Authorization: `Bearer ${options.token}` } : undefined;
    this.http = new StreamableHTTPClientTransport(url, { requestInit: { headers } });
    this.http.onmessage = (message) =>
      sortMessage(message, { onLog: options.onLog, onMessage: (other) => this.receive(other) });
    this.http.onerror = (error) => {
      if (error.message.startsWith("SSE stream disconnected"))
        void this.close(`${this.name} was disconnected`);
    };
  }

  override async start(): Promise<void> {
    await this.http.start();
    await super.start();
  }

  setProtocolVersion(version: string): void {
    this.http.setProtocolVersion(version);
  }

  protected async write(message: JSONRPCMessage): Promise<void> {
    try {
      await this.http.send(message);
    } catch (error) {
      if (error instanceof StreamableHTTPError) throw new UserError(this.explainStatus(error));
      void this.close(`${this.name} cannot be reached: ${networkFailure(error)}`);
    }
  }

  protected release(): Promise<void> {
    return this.http.close();
  }

  private explainStatus({ code, message }: StreamableHTTPError): string {
    if (code === 404) return `${this.name} is not an MCP endpoint (HTTP 404). A board serves at /mcp.`;
    if (code !== 401)
      return `${this.name} refused the request (HTTP ${code}): ${message.replace(/^.*?endpoint: /, "").slice(0, 300)}`;
    return this.options.token
      ? `${this.name} refused the token. MCP_TOKEN must be the one that the board was flashed with.`
      : `${this.name} needs a token. Set MCP_TOKEN in .env or the environment.`;
  }
}
