import { explainArgument, respellAll, schemasIn } from "./arguments";
import { checkRoom, crowded, settle } from "./calls";
import type { CheckResult } from "./check";
import { INVALID_PARAMS, refuse } from "./reply";
import type { Json, Request } from "./request";
import { runCheck } from "./run-check";
import { crc32, entryOf, handlers, KEY_SIGN, publicChecks, userChecks } from "./tools";

/** Returns true to allow a call. Anything else refuses it, and a text is given as the reason. */
export type CallHook = (tool: string, args: Record<string, unknown>, transport: string) => boolean | string;

let hook: CallHook | undefined;

export function setCallHook(newHook: CallHook | undefined): void {
  hook = newHook;
}

/** Gives the arguments after all, or answers the request and gives nothing. */
function recheck(request: Request, check: string, result: CheckResult): CheckResult | void {
  const name = request._params.name;
  const given = request._params.arguments ?? {};
  if (!result)
    return refuse(
      request,
      INVALID_PARAMS,
      typeof name === "string" ? "Unknown tool: " + name : "No tool name",
    );
  if (typeof given !== "object" || Array.isArray(given)) {
    return refuse(request, INVALID_PARAMS, '"arguments" must be an object');
  }
  const schemas = schemasIn(entryOf(name) as string);
  const respelt = respellAll(given, schemas);
  const args = runCheck(check, respelt, name);
  return typeof args === "string" ? request._fail(explainArgument(args, respelt[args], schemas[args])) : args;
}

function admit(request: Request, args: Json): boolean {
  const verdict = !hook || hook(request._params.name, args, request.transport);
  if (verdict === true) return !crowded || checkRoom(request);
  request._fail((typeof verdict === "string" && verdict) || "The call is not allowed");
  return false;
}

/** @hot */
export function callTool(request: Request, params: Json): void {
  const key = crc32(params.name) | KEY_SIGN;
  const check = publicChecks[key] || userCheck(request, key);
  let args: CheckResult | void = runCheck(check, params.arguments ?? {}, params.name);
  if (typeof args !== "object" && !(args = recheck(request, check, args))) return;
  if (!(hook || crowded) || admit(request, args)) settle(request, handlers[key](args, request));
}

function userCheck(request: Request, key: number): string {
  return (request._channel._userTools && userChecks[key]) || "return false";
}
