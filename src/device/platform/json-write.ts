import { escapeJson } from "./json-escape";
import { repairUtf8 } from "./text";

/** Each level takes a frame of the interpreter's small stack. */
const MAX_WRITE_DEPTH = 16;

/** Text as a JSON string in well-formed UTF-8. @hot */
export function quote(text: string): string {
  return /[\x80-\xff]/.test(text) ? quoteBytes(text) : JSON.stringify(text);
}

function quoteBytes(text: string): string {
  return '"' + escapeJson(repairUtf8(text)) + '"';
}

/** JSON.stringify as the standard has it; the firmware's garbles text, functions, getters and cycles. @hot */
export function toJson(value: unknown, depth?: number): string | undefined {
  if (typeof value === "string") return quote(value);
  if (typeof value === "function" || value === undefined) return undefined;
  if (typeof value !== "object" || value === null || value instanceof Date) return JSON.stringify(value);
  const object = value as Record<string, unknown>;
  const level = (depth || 0) + 1;
  if (level > MAX_WRITE_DEPTH) {
    throw new TypeError("The value is circular, or nested more than " + MAX_WRITE_DEPTH + " deep");
  }
  if (typeof object.toJSON === "function") return toJson(object.toJSON(), level);
  let json = "";
  if (Array.isArray(value) || object.buffer instanceof ArrayBuffer) {
    const items = value as unknown[];
    for (let index = 0; index < items.length; index++) json += "," + (toJson(items[index], level) || "null");
    return "[" + json.substr(1) + "]";
  }
  for (const key of Object.keys(object)) {
    const member = toJson(object[key], level);
    if (member) json += "," + quote(key) + ":" + member;
  }
  return "{" + json.substr(1) + "}";
}
