import type { JSONRPCMessage } from "@modelcontextprotocol/sdk/types.js";
import { UserError } from "../user-error";
import { BoardTransport } from "./board-transport";
import type { Line, LineOptions } from "./line";
import { readLine } from "./read-line";

export interface LineTransportOptions extends Pick<LineOptions, "onLog"> {
  /** How long a board may take to boot and answer. */
  bootMs?: number;
}

const PROBE_MS = 500;
/** A console that keeps echoing has finished booting, and no app has taken its line. */
const MAX_ECHOES = 6;

/** MCP over a line, one JSON message a line. Closing it closes the line. */
export class LineTransport extends BoardTransport {
  private stopReading?: () => void;
  private readonly onBytes = (): void => void (this.silentBeats = 0);
  private readonly onLost = (): void => void this.close(`${this.name} was disconnected`);

  constructor(
    private readonly line: Line,
    private readonly options: LineTransportOptions = {},
  ) {
    super(line.name);
    line.stream.once("close", this.onLost);
    line.beforeLoan = () => {
      this.halt();
      return this.close(`${line.name} is lent to another command, such as flash or logs`);
    };
  }

  /** Opening a port can reset the board, and what it is sent while it boots is lost. So ping until it answers. */
  override async start(): Promise<void> {
    const { stream } = this.line;
    const { onLog, bootMs = 10_000 } = this.options;
    const id = this.nextId();
    const heard = { text: false, echoes: 0 };
    let settle: (answered: boolean) => void;
    const outcome = new Promise<boolean>((resolve) => (settle = resolve));
    const giveUp = (): void => settle(false);
    let onMessage = (message: JSONRPCMessage): void => {
      if (!("id" in message) || message.id !== id) return;
      if (!("method" in message)) settle(true);
      else if (++heard.echoes >= MAX_ECHOES) giveUp();
    };
    this.stopReading = readLine(stream, {
      onMessage: (message) => onMessage(message),
      onLog: (text, level) => {
        heard.text = true;
        if (!heard.echoes) onLog?.(text, level);
      },
    });
    // The first newline ends whatever an earlier user left unfinished.
    const probe = (): boolean =>
      stream.write(`\n${JSON.stringify({ jsonrpc: "2.0", id, method: "ping" })}\n`);
    const timers = [setInterval(probe, PROBE_MS), setTimeout(giveUp, bootMs)];
    stream.once("close", giveUp);
    probe();
    const answered = await outcome;
    timers.forEach(clearTimeout);
    stream.off("close", giveUp);
    if (!answered) {
      const reason = this.closeReason ? `${this.closeReason}.` : explainSilence(this.name, heard);
      await this.close();
      throw new UserError(reason);
    }
    heard.echoes = 0;
    onMessage = (message) => this.receive(message);
    stream.on("data", this.onBytes);
    await super.start();
  }

  protected write(message: JSONRPCMessage): Promise<void> {
    // A failed write closes the line, which fails the request with the reason.
    return new Promise((written) => this.line.stream.write(`${JSON.stringify(message)}\n`, () => written()));
  }

  protected async release(): Promise<void> {
    this.stopReading?.();
    this.line.stream.off("close", this.onLost).off("data", this.onBytes);
    await this.line.close();
  }
}

function explainSilence(name: string, heard: { text: boolean; echoes: number }): string {
  const remedy = "Its app must call server.Connect(serial()).";
  if (heard.echoes) return `${name} answers with Espruino's console, not with MCP. ${remedy}`;
  if (heard.text) return `${name} writes text but does not answer MCP. ${remedy}`;
  return `${name} does not answer. Is an app flashed? ${remedy} If it does, press the board's reset button.`;
}
