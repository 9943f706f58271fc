// The firmware gives a finished timer's id to the next timer, so clearing a stale id would stop a
// stranger's timer, such as the one that ends a motor's run. Apps get ids that are never used twice.

let lastHandle = 0;
const running: Record<number, number> = {};

export function startTimeout(
  callback: (...args: unknown[]) => void,
  ms?: number,
  ...args: unknown[]
): number {
  const handle = ++lastHandle;
  running[handle] = setTimeout(() => {
    delete running[handle];
    callback(...args);
  }, ms);
  return handle;
}

export function startInterval(...args: [() => void, number]): number {
  running[++lastHandle] = setInterval(...args);
  return lastHandle;
}

export function stopTimer(handle: number): void {
  if (running[handle] === undefined) return;
  clearTimeout(running[handle]);
  delete running[handle];
}

export function changeTimer(handle: number, ms: number): void {
  if (running[handle] !== undefined) changeInterval(running[handle], ms);
}
