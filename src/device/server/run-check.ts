import type { CheckResult } from "./check";

const makeFunction = Function;
const clamp = E.clip;

/** @hot */
export function runCheck(body: string, args: unknown, name?: unknown): CheckResult {
  return makeFunction("a", "c", "n", body)(args, clamp, name);
}
