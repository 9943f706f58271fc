import type { CheckResult } from "./check";
import type { Handler } from "./tools";

type Check = (args: unknown, clamp: typeof E.clip, name?: unknown) => CheckResult;

export const clamp = E.clip;

export const compileCheck = Function.bind(undefined, "a", "c", "n") as (body: string) => Check;

/** The stored image has some handlers as text too, which takes one variable where a function takes four. */
export const compileHandler = Function.bind(undefined, "a") as (body: string) => Handler;

export function runCheck(body: string, args: unknown, name?: unknown): CheckResult {
  return compileCheck(body)(args, clamp, name);
}
