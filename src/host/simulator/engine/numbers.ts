import type { Realm } from "./realm";

const PRINTED_DECIMALS = 11;
/** The firmware prints a number this close below a whole one as that whole one. */
const SNAP = 1e-7;

/** The whole part and the first decimals of a number's size, cut off and not rounded. */
function digitsOf(value: number, decimals: number): [whole: string, fraction: string] {
  const size = Math.abs(value);
  const snapped = Math.ceil(size) - size <= SNAP ? Math.ceil(size) : size;
  const exact = Math.max(15 - Math.floor(snapped).toFixed().length, 0);
  const [whole, fraction = ""] = snapped.toFixed(exact).split(".");
  return [(value < 0 ? "-" : "") + whole, fraction.padEnd(decimals, "0").slice(0, decimals)];
}

/** A number as the firmware prints it. */
export function formatNumber(value: number): string {
  if (Number.isInteger(value) || !Number.isFinite(value) || Math.abs(value) < 1e-6) return String(value);
  return digitsOf(value, PRINTED_DECIMALS)
    .join(".")
    .replace(/\.?0*$/, "");
}

/** The last digit is rounded, but a 9 never carries: 9.996 gives "9.99". */
function toFixed(value: number, decimals: number): string {
  if (!Number.isFinite(value)) return String(value);
  const [whole, fraction] = digitsOf(value, decimals + 1);
  if (!decimals) return whole;
  const last = Math.min(Math.round(Number(fraction.slice(-2)) / 10), 9);
  return `${whole}.${fraction.slice(0, -2)}${last}`;
}

export function installNumbers(realm: Realm): void {
  realm.define(realm.global.Number.prototype, {
    toFixed(decimals: number) {
      return toFixed(Number(this), Math.min(Math.max(decimals | 0, 0), 20));
    },
    toString(radix = 10) {
      return radix === 10 ? formatNumber(Number(this)) : Number(this).toString(radix);
    },
  });
  realm.define(realm.global.Math, {
    round: (value: number) => Math.sign(value) * Math.round(Math.abs(value)),
    clip: (value: number, min: number, max: number) => Math.min(Math.max(value, min), max),
    wrap: (value: number, size: number) => value % size,
    randInt: (range: number) => Math.floor(Math.random() * range),
  });
}
