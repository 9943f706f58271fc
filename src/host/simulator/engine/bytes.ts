import { types } from "node:util";
import type { Value } from "./realm";

/** Any data as a string of bytes, the way the firmware reads an argument that holds data. */
export function toBytes(data: Value): string {
  if (typeof data === "string") return data;
  if (types.isArrayBuffer(data)) return Buffer.from(data).toString("latin1");
  if (types.isTypedArray(data)) return Buffer.from(new Uint8Array(data as Uint8Array)).toString("latin1");
  if (Array.isArray(data)) return Array.from(data, toBytes).join("");
  if (typeof data?.callback === "function") return toBytes(data.callback());
  if (data?.count !== undefined) return toBytes(data.data).repeat(data.count);
  return String.fromCharCode(data & 0xff);
}

export const toBuffer = (data: Value): Buffer => Buffer.from(toBytes(data), "latin1");
