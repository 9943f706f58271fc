import { halt } from "../platform/halt";

/**
 * Restarts in half a second, so that a reply can leave first.
 *
 * Compacting moves the running app's code, and the ESP32 firmware does not adjust its pointers to it.
 * So Storage is compacted only here, by code that has been copied to RAM and never returns to the app.
 */
export function restartSoon(compactStorage: boolean): void {
  const code = E.toString(compactStorage ? 'require("Storage").compact();' : "", "E.reboot()");
  setTimeout(() => {
    halt();
    new Function(code)();
  }, 500);
}
