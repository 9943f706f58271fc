import { types } from "node:util";
import { dryRun } from "../../simulator/dry-run";
import type { Build } from "../build";

/** What the firmware and the boot loader hold for any app: built-in classes, the console, timers. */
const BASE_VARIABLES = 135;
/** What closures hold is out of sight on the simulator. On the boards under boards/ it adds about a fifth. */
const UNSEEN_SHARE = 0.2;
/** How much of a name or a string fits in its first variable, and in each further one. */
const NAME_BYTES = 4;
const STRING_BYTES = 10;
const BLOCK_BYTES = 12;

const blocks = (bytes: number, inFirst: number): number =>
  1 + Math.ceil(Math.max(0, bytes - inFirst) / BLOCK_BYTES);

/** Boots the app on the simulator, and prices what its globals hold. */
export function estimateVariables(build: Build): number {
  const before = dryRun("").global;
  const { global } = dryRun(build.script, { chip: build.chip });
  const seen = new Set<unknown>([global, ...Object.keys(before).map((name) => global[name])]);
  const stored = build.image.toString("latin1");
  const waiting: object[] = [];

  function priceValue(value: unknown): number {
    // A small integer or a boolean lies inside its name.
    if (value === undefined || typeof value === "boolean" || Number.isInteger(value)) return 0;
    if (typeof value === "string") return stored.includes(value) ? 1 : blocks(value.length, STRING_BYTES);
    if (value === null || typeof value === "number") return 1;
    if (seen.has(value)) return 0;
    seen.add(value);
    if (ArrayBuffer.isView(value)) return 1 + priceValue(value.buffer);
    if (types.isArrayBuffer(value)) return 1 + blocks(value.byteLength, 0);
    waiting.push(value as object);
    return typeof value === "function" ? 3 + value.length : 1;
  }

  function priceMembers(owner: object, names: string[]): number {
    return names.reduce((sum, name) => {
      const { value, get, set } = Object.getOwnPropertyDescriptor(owner, name)!;
      const nameCost = Array.isArray(owner) ? 1 : blocks(name.length, NAME_BYTES);
      return sum + nameCost + priceValue(value) + priceValue(get) + priceValue(set);
    }, 0);
  }

  const resident = Object.keys(global).filter(
    (name) => !(name in before) && !build.coldFunctions.includes(name),
  );
  let total = BASE_VARIABLES + priceMembers(global, resident);
  for (const owner of waiting) {
    total += priceMembers(owner, Object.keys(owner));
    const { prototype } = owner as { prototype?: object };
    if (typeof owner === "function" && prototype && Object.keys(prototype).length)
      total += 4 + priceValue(prototype);
  }
  return Math.round(total * (1 + UNSEEN_SHARE));
}
