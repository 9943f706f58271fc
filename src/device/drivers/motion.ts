/** No single command moves a part for longer. */
export const MAX_MOTION_MS = 10000;

/** Something that moves. */
export interface Mover {
  /** Ends the motion that it is part of, if there is one. */
  _endMotion?: (finished: boolean) => void;
  /** Called when its motion ends and no other has taken it over. */
  _rest(): void;
}

/**
 * Takes `movers` over from whatever they were doing, and calls `step` at once and then every `tickMs` until it
 * returns false. `step` gets the time by the clock, so late ticks do not slow a motion down.
 * The result is true when the motion ran to its end, and false when it was interrupted.
 */
export function move(
  movers: Mover[],
  tickMs: number,
  step: (elapsedMs: number) => boolean,
): Promise<boolean> {
  return new Promise((resolve, reject) => {
    let elapsed = 0;
    let last = getTime() * 1000;

    const end = (finished: boolean) => {
      clearInterval(timer);
      resolve(finished);
      movers.forEach((mover) => {
        if (mover._endMotion !== end) return;
        mover._endMotion = undefined;
        mover._rest();
      });
    };
    const tick = () => {
      const now = getTime() * 1000;
      // Setting the clock back must not make a motion last longer.
      elapsed += now < last ? tickMs : now - last;
      last = now;
      try {
        if (!step(elapsed)) end(true);
      } catch (error) {
        reject(error);
        end(false);
      }
    };
    const timer = setInterval(tick, tickMs);

    movers
      .map((mover) => {
        const previous = mover._endMotion;
        mover._endMotion = end;
        return previous;
      })
      .forEach((previous) => previous && previous(false));
    last = getTime() * 1000;
    tick();
  });
}
