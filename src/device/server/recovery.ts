import { halt } from "../platform/halt";
import { onTick, restartHeartbeat } from "../platform/heartbeat";
import { expireCalls } from "./calls";
import { failAborted } from "./dispatch";
import type { Json } from "./request";

/** Keeps the server answering, and stops motion, whatever the app's code does. */
export function watchForFaults(): void {
  onTick(() => {
    failAborted();
    expireCalls();
  });
  process.on("uncaughtException", (error: Json) => {
    halt();
    console.error("Uncaught " + error + (error && error.stack ? "\n" + error.stack : ""));
  });
  E.on("errorFlag", (flags) => {
    // A flag is reported again only after it has been read.
    E.getErrorFlags();
    if (flags.indexOf("MEMORY") < 0 && flags.indexOf("CALLBACK") < 0) return;
    restartHeartbeat();
    halt();
    failAborted();
    console.error("The interpreter reports " + flags);
  });
}
