import { listenersOf } from "./emitter";
import type { EventLoop } from "./event-loop";
import type { Callback, Value } from "./realm";

/** How much a port or socket keeps while it has no `data` listener. */
const KEPT_BYTES = 512;

const kept = new WeakMap<object, string>();

/** Hands data to a stream's listeners at once, or keeps it. Returns false if there was no room. */
export function pushData(loop: EventLoop, stream: Value, data: string): boolean {
  const listeners = listenersOf(stream, "data");
  const all = (kept.get(stream) ?? "") + data;
  if (!listeners.length) {
    if (all.length > KEPT_BYTES && all !== data) return false;
    kept.set(stream, all);
    return true;
  }
  kept.delete(stream);
  if (all) loop.guard(() => listeners.forEach((listener) => listener.call(stream, all)));
  return true;
}

export const streamMethods: Record<string, Callback> = {
  available() {
    return kept.get(this)?.length ?? 0;
  },
  read(count) {
    const all = kept.get(this) ?? "";
    const taken = count > 0 ? all.slice(0, count) : all;
    kept.set(this, all.slice(taken.length));
    return taken;
  },
};
