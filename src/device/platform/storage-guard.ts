type Method = (a: unknown, b: unknown, c: unknown, d: unknown) => unknown;

/** Calls `listener` before each use of Storage, whether by the SDK, the boot loader or the app. */
export function beforeStorage(listener: () => void): void {
  const storage = require("Storage") as unknown as Record<string, Method>;
  function guarded(this: Method, a: unknown, b: unknown, c: unknown, d: unknown): unknown {
    listener();
    return this(a, b, c, d);
  }
  for (const name of "read readJSON write writeJSON erase list getFree getStats".split(" "))
    storage[name] = guarded.bind(storage[name]);
}
