import { REPLACEMENT_CHARACTER } from "./text";

/** The firmware's parser recurses with no stack check, so deeper text never reaches it. */
export const MAX_JSON_DEPTH = 64;

/** A regex finds its place in a string by walking it, so long text is taken a window at a time. */
const WINDOW_BYTES = 240;
const LONGEST_ESCAPE = 12;

/** @hot */
function decodeEscape(escape: string): string {
  const code = Number("0x" + escape.substr(2, 4));
  // Escapes of ASCII and broken ones are left to the parser.
  if (!(code > 0x7f)) return escape;
  const last = 0x80 | (code & 63);
  if (code < 0x800) return String.fromCharCode(0xc0 | (code >> 6), last);
  if (code >> 11 !== 0xd800 >> 11)
    return String.fromCharCode(0xe0 | (code >> 12), 0x80 | ((code >> 6) & 63), last);
  return escape.length < LONGEST_ESCAPE
    ? REPLACEMENT_CHARACTER
    : decodePair(code, Number("0x" + escape.substr(8)));
}

function decodePair(high: number, low: number): string {
  const top = (high & 0x3ff) + 0x40;
  return String.fromCharCode(
    0xf0 | (top >> 8),
    0x80 | ((top >> 2) & 63),
    0x80 | ((top & 3) << 4) | ((low >> 6) & 15),
    0x80 | (low & 63),
  );
}

/** Rewrites `\uXXXX` as UTF-8, since the firmware's parser keeps only the low byte. */
function decodeEscapes(text: string): string {
  let decoded = "";
  for (let start = 0; start < text.length;) {
    const window = text.substr(start, WINDOW_BYTES + LONGEST_ESCAPE);
    let used = Math.min(WINDOW_BYTES, window.length);
    const replaced = window.replace(
      /\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|\\u\w\w\w\w|\\./g,
      (escape, offset: number) => {
        if (offset >= WINDOW_BYTES) return escape;
        if (offset + LONGEST_ESCAPE > used) used = Math.max(used, offset + escape.length);
        return decodeEscape(escape);
      },
    );
    decoded += replaced.substr(0, replaced.length - window.length + used);
    start += used;
  }
  return decoded;
}

function checkDepth(text: string): void {
  const opening = /[\x5b{]/g;
  let count = 0;
  while (count <= MAX_JSON_DEPTH && opening.test(text)) count++;
  if (count <= MAX_JSON_DEPTH) return;
  // The firmware also takes other quotes, comments and its own token bytes, all of which can hide brackets.
  const mark = /[\x5b\x5d{}"\\'`\x2f\x80-\xff]/g;
  const stringMark = /["\\]/g;
  let depth = 0;
  for (let found = mark.exec(text); found; found = mark.exec(text)) {
    if (found[0] === '"') {
      stringMark.lastIndex = mark.lastIndex;
      while ((found = stringMark.exec(text)) && found[0] === "\\") stringMark.lastIndex++;
      if (!found) throw new SyntaxError("A string does not end");
      mark.lastIndex = stringMark.lastIndex;
    } else if ("]}".indexOf(found[0]) >= 0) depth--;
    else if ("[{".indexOf(found[0]) < 0) throw new SyntaxError("Unexpected character at byte " + found.index);
    else if (++depth > MAX_JSON_DEPTH) throw new SyntaxError("Nested more than " + MAX_JSON_DEPTH + " deep");
  }
}

/** JSON.parse with escapes decoded to UTF-8, a limit on depth, and nothing allowed after the value. */
export function parseJson(text: string): unknown {
  checkDepth(text);
  const values = JSON.parse("[" + (text.indexOf("\\u") < 0 ? text : decodeEscapes(text)) + ",0]");
  if (!values || values.length !== 2) throw new SyntaxError("Not one JSON value");
  return values[0];
}
