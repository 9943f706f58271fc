import { stripVTControlCharacters } from "node:util";

/** A board's text without the codes that would steer a terminal. */
export function printable(text: string): string {
  return stripVTControlCharacters(text).replace(/(?![\n\t])\p{Cc}/gu, "");
}
