export function isFiniteNumber(value: unknown): boolean {
  return typeof value === "number" && isFinite(value);
}

export function isInteger(value: unknown): boolean {
  return typeof value === "number" && isFinite(value) && Math.floor(value) === value;
}

export function isSafeInteger(value: unknown): boolean {
  return isInteger(value) && Math.abs(value as number) <= Number.MAX_SAFE_INTEGER;
}

export function isNotANumber(value: unknown): boolean {
  return typeof value === "number" && isNaN(value);
}

/** The firmware throws on longer text. */
const LONGEST_NUMBER = 62;

/** The firmware reads a leading zero as octal, and gives NaN for text that ends in a space or a line break. */
function tidy(text: string): string {
  return text.trim().replace(/^([-+]*)00*(\d)/, "$1$2");
}

/** `Number(value)` and `+value`. */
export function toNumber(value: unknown): number {
  if (typeof value !== "string") return +(value as number);
  const text = tidy(value);
  return text.length > LONGEST_NUMBER || /^[-+.\d][.\d]*[eE][-+]*$/.test(text) ? NaN : +text;
}

/** `parseFloat`. The firmware's also reads hexadecimal. */
export function readFloat(text: string): number {
  return parseFloat(
    tidy(String(text))
      .replace(/[xXbBoO].*/, "")
      .substr(0, LONGEST_NUMBER),
  );
}

/** The firmware's gives -1 for NaN. */
export function sign(value: number): number {
  return value > 0 ? 1 : value < 0 ? -1 : value * 0;
}

/** The firmware rounds -2.5 down. */
export function round(value: number): number {
  return Math.floor(+value + 1 / 2);
}

export function trunc(value: number): number {
  return value < 0 ? Math.ceil(value) : Math.floor(value);
}

export function imul(first: number, second: number): number {
  return ((first & 0xffff) * (second | 0) + (((first >>> 16) * (second & 0xffff)) << 16)) | 0;
}

/** The firmware's goes by logarithms, so that the root of 25 is not 5. One step of Newton's method mends it. */
export function sqrt(value: number): number {
  const root = Math.sqrt(value);
  return root && root < Infinity ? (root + value / root) / 2 : root;
}

export function pow(base: number, exponent: number): number {
  if (!isInteger(exponent)) return exponent === 1 / 2 ? sqrt(base) : Math.pow(base, exponent);
  let result = 1;
  for (let left = Math.abs(exponent); left; left = Math.floor(left / 2)) {
    if (left % 2) result *= base;
    base *= base;
  }
  return exponent < 0 ? 1 / result : result;
}

/** Exact for a whole power of the base, where dividing two logarithms may fall just short. */
function logarithm(value: number, base: number): number {
  const result = Math.log(value) / Math.log(base);
  return pow(base, Math.round(result)) === value ? Math.round(result) : result;
}

export function log2(value: number): number {
  return logarithm(value, 2);
}

export function log10(value: number): number {
  return logarithm(value, 10);
}

export function hypot(...sides: number[]): number {
  return sqrt(sides.reduce((sum, side) => sum + side * side, 0));
}

export function clz32(value: number): number {
  return value >>> 0 ? 32 - (value >>> 0).toString(2).length : 32;
}

/** The firmware's does not carry: it writes 9.996 as "9.99". */
export function toFixed(this: number, digits = 0): string {
  const size = Math.abs(this);
  if (!(size < 1e21)) return String(this);
  const scale = +("1e" + digits);
  let whole = Math.floor(size);
  let fraction = Math.floor((size - whole) * scale + 1 / 2);
  if (fraction >= scale) {
    whole++;
    fraction = 0;
  }
  return (this < 0 ? "-" : "") + whole + (digits ? "." + String(fraction).padStart(digits, "0") : "");
}
