import { UserError } from "../../user-error";
import type { Build } from "../build";
import { estimateVariables } from "./estimate";
import { measureVariables } from "./measure";

/** What the project allows itself of the smallest pool that a board is expected to have. */
const VARIABLE_BUDGET = 2300;
/** An ESP32's variable, as its firmware is built. */
const VARIABLE_BYTES = 14;
/** What must stay free for a request to be read, run and answered. */
const WORKING_VARIABLES = 300;
/** Storage has 896 KB. An update holds two copies of the app, and secrets and settings need room too. */
const FLASH_BUDGET = 432 * 1024;

export interface Usage {
  flashBytes: number;
  /** In use once the app has booted, before any connection. Infinite if the boot ran out of memory. */
  variables: number;
  /** Whether the real interpreter counted the variables. */
  measured: boolean;
}

/** What the app takes on a board. `interpreter` is the path of a Linux build of Espruino. */
export async function usageOf(build: Build, interpreter?: string): Promise<Usage> {
  const flashBytes = build.image.length;
  const measured =
    interpreter && flashBytes <= FLASH_BUDGET ? await measureVariables(build, interpreter) : undefined;
  return { flashBytes, variables: measured ?? estimateVariables(build), measured: measured !== undefined };
}

const count = (value: number): string => value.toLocaleString("en-US");
const share = (used: number, budget: number, unit: string): string =>
  `${count(used)} of ${count(budget)} ${unit} (${Math.round((used / budget) * 100)}%)`;

export function describeUsage({ flashBytes, variables, measured }: Usage): string {
  const method = measured ? "measured on the real interpreter" : "estimated on the simulator";
  const kilobytes = ((variables * VARIABLE_BYTES) / 1024).toFixed(1);
  return [
    `Flash  ${share(flashBytes, FLASH_BUDGET, "bytes")}`,
    `RAM    ${share(variables, VARIABLE_BUDGET, "variables")}, ${kilobytes} KB after boot, ${method}`,
  ].join("\n");
}

/** Throws if a board could not hold the app and still answer a call. */
export function checkFit({ flashBytes, variables, measured }: Usage): void {
  if (flashBytes > FLASH_BUDGET)
    throw new UserError(
      `The app does not fit in flash: it takes ${share(flashBytes, FLASH_BUDGET, "bytes")}.`,
    );
  if (variables + WORKING_VARIABLES <= VARIABLE_BUDGET) return;
  const need = Number.isFinite(variables)
    ? `${measured ? "" : "an estimated "}${count(variables)} variables are in use after boot`
    : "it ran out of memory while booting";
  throw new UserError(
    `The app does not fit in RAM: ${need}. A board has ${count(VARIABLE_BUDGET)}, and needs ${WORKING_VARIABLES} free to answer a call.\n` +
      "Keep large tables in typed arrays, or in string literals, which stay in flash.",
  );
}
