/** How soon a timer fires after an error that may have removed it. */
const RECOVERY_MS = 1000;

/**
 * One timeout for work that must go on for good. Returns the function that sets it. Running out of
 * memory can stop `tick` before it sets the next, so `tick` also runs soon after any such error.
 */
export function lastingTimer(tick: () => void): (delayMs: number) => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  function set(delayMs: number): void {
    if (timer !== undefined) clearTimeout(timer);
    timer = setTimeout(() => {
      // The firmware gives a finished timer's id to the next one, which is not ours to clear.
      timer = undefined;
      tick();
    }, delayMs);
  }
  E.on("errorFlag", () => {
    // Reading the flags clears them. The event fires only for a flag that was clear.
    E.getErrorFlags();
    set(RECOVERY_MS);
  });
  return set;
}
