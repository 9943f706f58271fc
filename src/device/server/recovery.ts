import { halt } from "../platform/halt";
import { onTick, restartHeartbeat, setWatchdog } from "../platform/heartbeat";
import { checkOutboxes } from "../transports/outbox";
import { abortWasInRequest, blameRequest, checkShortage, noteShortage, raiseErrorFlags } from "./aborts";
import { abortCalls, expireCalls } from "./calls";
import { failAborted } from "./dispatch";
import type { Json } from "./request";

function patrol(): void {
  checkShortage();
  if (!raiseErrorFlags()) failAborted();
  expireCalls();
  checkOutboxes();
}

function recover(flags: ErrorFlag[]): void {
  // A flag is reported again only after it has been read. The other listeners share this array.
  for (const flag of E.getErrorFlags()) if (!flags.includes(flag)) flags.push(flag);
  const outOfMemory = flags.includes("MEMORY");
  if (!outOfMemory && !flags.includes("CALLBACK")) return;
  blameRequest(false);
  restartHeartbeat();
  halt();
  blameRequest(failAborted());
  if (outOfMemory) noteShortage();
  // A `then` callback that was aborted looks as if it had returned, and nothing says whose it was.
  if (outOfMemory && !abortWasInRequest) abortCalls();
  console.error("The interpreter reports " + flags);
}

/** Keeps the server answering, and stops motion, whatever the app's code does. */
export function watchForFaults(): void {
  onTick(() => patrol());
  process.on("uncaughtException", (error: Json) => {
    halt();
    console.error("Uncaught " + error + (error && error.stack ? "\n" + error.stack : ""));
  });
  E.on("errorFlag", (flags) => recover(flags));
  // `reset()` and `load()` end the heartbeat and not the watchdog, so the idle loop must feed it from then on.
  if (setWatchdog()) E.on("kill", () => E.enableWatchdog(30));
}
