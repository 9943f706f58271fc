import { setTimeout as sleep } from "node:timers/promises";
import { UserError } from "../../user-error";
import type { Backend, Report } from "../backend";
import { serve } from "../server";
import { EndpointTransport, type EndpointOptions } from "./endpoint-transport";

export interface RelayOptions extends EndpointOptions {
  report: Report;
  signal: AbortSignal;
}

const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 60_000;
/** A connection that lasts this long has worked. A bad token is refused only after the upgrade. */
const SETTLED_MS = 10_000;

export function parseEndpoint(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^wss?:$/.test(url.protocol) || url.hash) {
    throw new UserError(
      "The xiaozhi endpoint must look like wss://HOST/mcp/?token=…, as the console shows it.",
    );
  }
  return url;
}

/** Serves the backend to a xiaozhi MCP endpoint until the signal, on one connection at a time. */
export async function relay(backend: Backend, url: URL, options: RelayOptions): Promise<void> {
  const { report, signal } = options;
  const name = `${url.protocol}//${url.host}`;
  let retryMs = FIRST_RETRY_MS;
  let hasWorked = false;
  while (!signal.aborted) {
    const transport = new EndpointTransport(url, options);
    let openedAt = Infinity;
    transport.onopen = () => {
      openedAt = Date.now();
      report(`Relaying to ${name}.`);
    };
    const stop = (): void => void transport.close();
    signal.addEventListener("abort", stop);
    await serve(backend, transport);
    signal.removeEventListener("abort", stop);
    if (signal.aborted) return;

    const { reason, refused, planned } = transport.ending!;
    if (!planned) backend.halt();
    if (refused && !hasWorked) throw new UserError(`Cannot relay to ${name}: ${reason}.`);
    hasWorked ||= openedAt < Infinity;
    if (Date.now() - openedAt > SETTLED_MS) retryMs = FIRST_RETRY_MS;
    report(`Connecting to ${name} again: ${reason}.`);
    await sleep(retryMs * (0.5 + Math.random() / 2), undefined, { signal }).catch(() => {});
    retryMs = Math.min(retryMs * 2, LONGEST_RETRY_MS);
  }
}
