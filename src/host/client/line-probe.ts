import type { JSONRPCMessage } from "@modelcontextprotocol/sdk/types.js";
import { STARTED } from "./board-transport";
import type { Line } from "./line";

const PROBE_MS = 500;
/** How long a board may take to boot and answer. */
const BOOT_MS = 10_000;
/** A console that echoes has booted, and an app has this long to take its line. */
const CONSOLE_MS = 2000;

/** Opening a port can reset the board, and what it is sent while it boots is lost. So this pings until it answers. */
export class LineProbe {
  /** Whether Espruino's console has the line. To a console a ping is a syntax error, which halts the app's motors. */
  heardConsole = false;
  heardText = false;

  private readonly pinging = setInterval(() => this.ping(), PROBE_MS);
  private deadline: NodeJS.Timeout;

  constructor(
    private readonly line: Line,
    private readonly id: number,
    private readonly listener: { onAnswer(): void; onSilence(reason: string): void },
  ) {
    this.deadline = setTimeout(() => this.reportSilence(), BOOT_MS);
    this.ping();
  }

  hear(message: JSONRPCMessage): void {
    if (!("method" in message)) {
      if (message.id === this.id) this.listener.onAnswer();
    } else if (message.method === STARTED) {
      this.heardConsole = false;
      this.ping();
    } else if ("id" in message && message.id === this.id && !this.heardConsole) {
      this.heardConsole = true;
      clearTimeout(this.deadline);
      this.deadline = setTimeout(() => this.reportSilence(), CONSOLE_MS);
    }
  }

  stop(): void {
    clearInterval(this.pinging);
    clearTimeout(this.deadline);
  }

  private ping(): void {
    if (this.heardConsole || this.line.stream.writableLength) return;
    // The first newline ends whatever an earlier user left unfinished.
    this.line.stream.write(`\n${JSON.stringify({ jsonrpc: "2.0", id: this.id, method: "ping" })}\n`);
  }

  private reportSilence(): void {
    const { name } = this.line;
    const remedy = "Its app must call server.Connect(serial()).";
    if (this.heardConsole)
      this.listener.onSilence(`${name} answers with Espruino's console, not with MCP. ${remedy}`);
    else if (this.heardText)
      this.listener.onSilence(`${name} writes text but does not answer MCP. ${remedy}`);
    else
      this.listener.onSilence(
        `${name} does not answer. Is an app flashed? ${remedy} If it does, press the board's reset button.`,
      );
  }
}
