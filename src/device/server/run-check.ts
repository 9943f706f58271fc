import type { CheckResult } from "./check";

type Check = (args: unknown, clamp: typeof E.clip, name?: unknown) => CheckResult;

export const clamp = E.clip;

export const compileCheck = Function.bind(undefined, "a", "c", "n") as (body: string) => Check;

export function runCheck(body: string, args: unknown, name?: unknown): CheckResult {
  return compileCheck(body)(args, clamp, name);
}
