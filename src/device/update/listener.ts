import { UPDATE_MAGIC } from "./format";
import { install, runningRecord, type Incoming } from "./installer";
import { GOOD, RECORD_BYTES, STAMP_DIGITS } from "./layout";

const TRANSFER_MS = 60000;

/** The connection that has yet to show a signature. The next one closes it, so they cannot pile up. */
let stranger: Socket | undefined;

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
    if (stranger === socket) stranger = undefined;
    if (text) socket.end(text);
  }
  if (stranger) stranger.emit("replaced");
  stranger = socket;
  socket.on("replaced", () => finish("refused: Another connection took its place\n"));
  socket.on("close", () => finish());
  socket.on("error", () => finish());
  socket.on("data", (data: string) => {
    if (!update) return;
    try {
      if (install(update, data)) return finish("installed\n");
      if (update._fields && stranger === socket) {
        stranger = undefined;
        socket.write("send\n");
      }
    } catch (reason) {
      finish("refused: " + reason + "\n");
    }
  });
  const record = runningRecord();
  const state = record[RECORD_BYTES - 1] === GOOD ? " good\n" : " trial\n";
  socket.write(UPDATE_MAGIC + " " + record.substr(1, STAMP_DIGITS) + state);
}
