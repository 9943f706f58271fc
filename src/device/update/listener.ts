import { UPDATE_MAGIC } from "./format";
import { install, isSettled, runningStamp, type Incoming } from "./installer";

const TRANSFER_MS = 60000;

/** Ends the connection that has yet to show a signature. The next one calls it, so they cannot pile up. */
let endStranger: ((text: string) => void) | undefined;

/**
 * Serves `flash`, a line at a time: the board greets with its app's stamp and "good" or "trial", says
 * "send" once the header is accepted, and ends with "installed" or "refused: REASON".
 */
export function serveUpdate(socket: Socket): void {
  let update: Incoming | undefined = { _header: "", _written: 0 };
  const timer = setTimeout(finish, TRANSFER_MS, "refused: The transfer took too long\n");
  function finish(text?: string): void {
    if (!update) return;
    update = undefined;
    clearTimeout(timer);
    if (endStranger === finish) endStranger = undefined;
    if (text) socket.end(text);
  }
  if (endStranger) endStranger("refused: Another connection took its place\n");
  endStranger = finish;
  socket.on("close", () => finish());
  socket.on("error", () => finish());
  socket.on("data", (data: string) => {
    if (!update) return;
    try {
      if (install(update, data)) return finish("installed\n");
      if (update._fields && endStranger === finish) {
        endStranger = undefined;
        socket.write("send\n");
      }
    } catch (reason) {
      finish("refused: " + reason + "\n");
    }
  });
  socket.write(UPDATE_MAGIC + " " + runningStamp() + (isSettled() ? " good\n" : " trial\n"));
}
