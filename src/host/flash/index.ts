import { openLine } from "../client/line";
import type { FlashOptions, FlashResult } from "./options";
import { flashOverLine } from "./over-line";
import { flashOverWifi, parseAddress } from "./over-wifi";
import { checkUpdateKey } from "./signed-update";

export type { FlashOptions, FlashResult, Progress } from "./options";

/** Puts a build on a board and starts it. It prints nothing, and the port is free again once it settles. */
export async function flashApp(build: { image: Buffer }, options: FlashOptions): Promise<FlashResult> {
  const address = parseAddress(options.port);
  if (address) return flashOverWifi(address, build.image, options);
  if ("UPDATE_KEY" in options.secrets) checkUpdateKey(options.secrets.UPDATE_KEY);
  const line = await openLine(options.port);
  try {
    return await flashOverLine(line, build.image, options);
  } finally {
    await line.close();
  }
}
