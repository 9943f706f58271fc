// Restarts the chip when the heartbeat stops: the app is in a loop, or has kept all the memory.
import { ticks } from "./heartbeat";

const IDLE_SECONDS = 30;
/** Nothing but a restart can stop a motor while the app loops. */
const MOVING_SECONDS = 5;

let isFed = false;

/** How many motions are under way. */
export let motions = 0;

/** Sets the time, by default the usual one. Returns whether this firmware's watchdog can be used. */
export function setWatchdog(seconds?: number): boolean {
  // That build also watches the system's idle task, which an open socket keeps from running.
  if (process.env.BOARD === "ESP32_IDF4") return false;
  // The rest of a boot may take long.
  E.enableWatchdog(seconds || (motions && ticks > 1 ? MOVING_SECONDS : IDLE_SECONDS), false);
  return true;
}

/** The heartbeat must be running. */
export function startWatchdog(): void {
  if (!setWatchdog()) return;
  isFed = true;
  // `reset()` and `load()` end the heartbeat and not the watchdog, so the idle loop must feed it from then on.
  E.on("kill", () => {
    isFed = false;
    E.enableWatchdog(IDLE_SECONDS);
  });
}

export function countMotion(change: 1 | -1): void {
  const wasStill = !motions;
  motions += change;
  if (isFed && (wasStill || !motions)) setWatchdog();
}
