import { join, normalize, sep } from "node:path";
import { deviceRoot } from "../paths";

export const polyfillRoot: string = join(deviceRoot, "polyfills");

/** The SDK is written around the firmware's faults, so it is spared the corrections that users' code gets. */
export function isSdkFile(file: string): boolean {
  return normalize(file).startsWith(deviceRoot + sep);
}
