// Calls that outlive their request: promises, time limits and cancellation.
import { halt } from "../platform/halt";
import { toJson } from "../platform/json";
import { type Channel, CUSTOM } from "./channel";
import { MAX_CALLS, MAX_CALLS_PER_PEER } from "./limits";
import { refuse } from "./reply";
import type { Json, Request } from "./request";
import { discardResult } from "./result";

let pending: Request[] = [];

/** Whether `checkRoom` can refuse anything. Asking this first keeps it off the usual call. */
export let crowded = false;

function setPending(calls: Request[]): void {
  pending = calls;
  crowded = calls.length >= MAX_CALLS_PER_PEER;
}

export function isSamePeer(one: Channel, other: Channel): boolean {
  return peerOf(one) === peerOf(other);
}

function peerOf(channel: Channel): unknown {
  return channel._session || (channel._transport === CUSTOM ? CUSTOM : channel._parent || channel);
}

export function hasCalls(channel: Channel): boolean {
  return pending.some((call) => isSamePeer(call._channel, channel));
}

/** Fails the request and returns false if there are too many calls in flight for it. */
export function checkRoom(request: Request): boolean {
  const own = pending.filter((call) => isSamePeer(call._channel, request._channel));
  if (own.length < MAX_CALLS_PER_PEER && pending.length < MAX_CALLS) return true;
  request._fail("The board is busy with other calls; try again when one has ended");
  return false;
}

/** Answers with what a handler returned, now or once it has settled. */
export function settle(request: Request, result: unknown): void {
  if (typeof result === "object" && result && typeof (result as Json).then === "function")
    awaitResult(request, result);
  else request._finish(result);
}

function awaitResult(request: Request, result: unknown): void {
  request._deadline = getTime() + request._timeoutMs() / 1000;
  setPending(pending.concat(request));
  const end = (value: unknown, failed?: boolean): void => {
    if (request.cancelled) return discardResult(value);
    // If building the reply exhausts memory, the call is still pending, and the next tick answers it.
    request._deadline = 0;
    try {
      if (failed) throw value;
      request._finish(value);
    } catch (error) {
      failWith(request, error);
    }
    setPending(pending.filter((call) => call !== request));
  };
  (result as Promise<unknown>).then(end, (error) => end(error, true));
}

/** Answers with what a handler threw. Whatever it set moving is stopped. */
export function failWith(request: Request, error: Json): void {
  halt();
  if (error && error._rpcCode) refuse(request, error._rpcCode, error.message, error._rpcData);
  else request._fail(describeError(error) || "The call failed");
}

function describeError(error: Json): string | undefined {
  if (!error || typeof error !== "object") return error === undefined ? "" : "" + error;
  try {
    return typeof error.message === "string" ? error.message : toJson(error);
  } catch {
    return "";
  }
}

function stopCalls(matches: (call: Request) => boolean, answer: (call: Request) => void): void {
  const stopped = pending.filter(matches);
  if (!stopped.length) return;
  setPending(pending.filter((call) => stopped.indexOf(call) < 0));
  halt();
  for (const call of stopped) {
    call.cancelled = true;
    answer(call);
    // A listener that throws must not keep the others from running.
    for (const listener of call._cancelListeners || []) setTimeout(listener, 0);
  }
}

export function cancelCalls(matches: (call: Request) => boolean): void {
  stopCalls(
    (call) => call._deadline !== 0 && matches(call),
    (call) => call._channel._abandon && call._channel._abandon(),
  );
}

export const ABORTED = "The call ran out of memory or stack";

export function expireCalls(): void {
  if (!pending.length) return;
  stopCalls(
    (call) => getTime() > (call._deadline as number),
    (call) =>
      call._fail(call._deadline ? "The call did not end within " + call._timeoutMs() + " ms" : ABORTED),
  );
}
