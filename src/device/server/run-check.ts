import type { RunCheck } from "./check";

// Built from text, so that no minifier renames what the checks refer to.
export const runCheck: RunCheck = new Function("c", "s", "a", "n", "v", "return eval(s)").bind(
  undefined,
  E.clip,
);
