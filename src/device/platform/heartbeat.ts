const TICK_MS = 250;
const WATCHDOG_SECONDS = 30;

const listeners: (() => void)[] = [];
let timer: ReturnType<typeof setTimeout> | undefined;

export let ticks = 1;

function tick(): void {
  // Running out of memory removes the timer that it happens in, so the next one is set before any work.
  timer = undefined;
  restartHeartbeat();
  ticks++;
  for (const listener of listeners) listener();
  E.kickWatchdog();
}

export function restartHeartbeat(): void {
  if (timer) clearTimeout(timer);
  timer = setTimeout(tick, TICK_MS);
}

/**
 * Has the chip restart if no tick ends for so long: the app is in a loop, or has kept all the memory.
 * Returns whether it can.
 */
export function setWatchdog(seconds?: number): boolean {
  // That build also watches the system's idle task, which an open socket keeps from running.
  if (process.env.BOARD === "ESP32_IDF4") return false;
  E.enableWatchdog(seconds || WATCHDOG_SECONDS, false);
  return true;
}

/** Calls `listener` about four times a second, for good. It should not throw. */
export function onTick(listener: () => void): void {
  if (listeners.push(listener) === 1) restartHeartbeat();
}
