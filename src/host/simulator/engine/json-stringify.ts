import { types } from "node:util";
import type { Value } from "./realm";

/** About where the firmware's stack runs out. */
const DEEPEST = 145;
const ESCAPES: Record<string, string> = {
  "\b": "b",
  "\f": "f",
  "\n": "n",
  "\r": "r",
  "\t": "t",
  '"': '"',
  "\\": "\\",
};

/** Each byte outside ASCII becomes an escape of its own, which other parsers read as Latin-1. */
function quote(text: string): string {
  const escape = (char: string): string =>
    `\\${ESCAPES[char] ?? `u${char.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}`}`;
  return `"${text.replace(/[^ -~]|["\\]/g, escape)}"`;
}

/** The firmware prints about eleven decimals. */
export function formatNumber(value: number): string {
  return Number.isInteger(value) || !(Math.abs(value) >= 1e-6)
    ? String(value)
    : String(Number(value.toFixed(11)));
}

/** Espruino's `JSON.stringify`, with its faults. It ignores a replacer function and omits getters. */
export function stringify(root: Value, replacer?: Value, space?: Value): string | undefined {
  const gap = typeof space === "number" ? " ".repeat(Math.min(Math.max(space, 0), 10)) : (space ?? "");
  const keys = Array.isArray(replacer) ? replacer : undefined;
  const parents: Value[] = [];

  function list(open: string, items: string[], close: string): string {
    if (!gap || !items.length) return open + items.join(",") + close;
    const line = `\n${gap.repeat(parents.length - 1)}`;
    return `${open} ${line}${gap}${items.join(`, ${line}${gap}`)}${line} ${close}`;
  }

  function writeContainer(value: Value): string {
    if (types.isArrayBuffer(value)) value = new Uint8Array(value);
    if (Array.isArray(value) || types.isTypedArray(value)) {
      return list(
        "[",
        Array.from(value as Value[], (item) => (item === undefined ? "null" : write(item))),
        "]",
      );
    }
    const members = Object.entries(Object.getOwnPropertyDescriptors(value))
      .filter(
        ([key, member]) => member.enumerable && member.value !== undefined && (keys?.includes(key) ?? true),
      )
      .filter(([, member]) => typeof member.value !== "function")
      .map(([key, member]) => `${quote(key)}:${gap && " "}${write(member.value)}`);
    return list("{", members, "}");
  }

  function write(value: Value): string {
    if (typeof value === "string") return quote(value);
    if (typeof value === "number") return Number.isFinite(value) ? formatNumber(value) : "null";
    if (typeof value === "function") return "undefined";
    if (typeof value !== "object" || !value) return String(value);
    if (parents.includes(value) || parents.length > DEEPEST) return " ... ";
    parents.push(value);
    const text = typeof value.toJSON === "function" ? write(value.toJSON()) : writeContainer(value);
    parents.pop();
    return text;
  }

  return root === undefined || typeof root === "function" ? undefined : write(root);
}
