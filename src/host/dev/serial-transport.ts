import { type BoardTransport, LineTransport } from "../client";
import type { VirtualBoard } from "../simulator";
import { UserError } from "../user-error";

/** MCP on a booted virtual board's serial line. Closing it leaves the board running. */
export async function serialTransport(board: VirtualBoard): Promise<BoardTransport> {
  // serial() takes the line from the console.
  if ((await board.evaluate("E.getConsole()")) !== null) {
    const crash = board.logs.find(({ text }) => text.startsWith("Uncaught"));
    throw new UserError(
      crash
        ? `The app failed as it started.\n${crash.text}`
        : "The app does not serve its serial line. Add server.Connect(serial()).",
    );
  }
  const transport = new LineTransport({
    name: "the virtual board",
    stream: board.serial,
    close: async () => {},
  });
  board.once("exit", (reason = "it was stopped") => void transport.close(`The board stopped: ${reason}`));
  return transport;
}
