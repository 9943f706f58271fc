// A function that takes `this` stands in for the method of the same name.

type Replacement = string | ((match: string, ...details: unknown[]) => unknown);

export function trimStart(this: string): string {
  const trimmed = this.trim();
  return trimmed && this.substr(this.indexOf(trimmed));
}

export function trimEnd(this: string): string {
  const trimmed = this.trim();
  return trimmed && this.substr(0, this.indexOf(trimmed) + trimmed.length);
}

/** The character whose UTF-8 bytes start at `index`. */
export function codePointAt(this: string, index = 0): number | undefined {
  if (!(index >= 0 && index < this.length)) return undefined;
  let code = this.charCodeAt(index);
  let following = code < 0xc0 ? 0 : code < 0xe0 ? 1 : code < 0xf0 ? 2 : 3;
  if (following) code &= 0x3f >> following;
  while (following--) code = (code << 6) | (this.charCodeAt(++index) & 0x3f);
  return code;
}

export function fromCodePoint(...codes: number[]): string {
  let text = "";
  for (const code of codes) {
    let following = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    text += String.fromCharCode(
      following ? ((0xff80 >> following) & 0xff) | (code >> (6 * following)) : code,
    );
    while (following--) text += String.fromCharCode(0x80 | ((code >> (6 * following)) & 0x3f));
  }
  return text;
}

/** The firmware also finds the start of the needle at the very end of the text, and never finds "" there. */
export function indexOf(this: string, needle: string, start = 0): number {
  if (needle === "") return Math.min(Math.max(start, 0), this.length);
  const index = this.indexOf(needle, start);
  return index + String(needle).length > this.length ? -1 : index;
}

export function includes(this: string, needle: string, start?: number): boolean {
  return indexOf.call(this, needle, start) >= 0;
}

/** The first match, or every match, each with its `index`. */
function matches(text: string, pattern: string | RegExp, all: boolean): RegExpExecArray[] {
  const found: RegExpExecArray[] = [];
  const copy =
    typeof pattern === "string"
      ? undefined
      : new RegExp(pattern.source, pattern.flags?.includes("i") ? "gi" : "g");
  for (let start = 0; start <= text.length && (all || !found.length);) {
    let match: RegExpExecArray | null;
    if (copy) {
      copy.lastIndex = start;
      match = copy.exec(text);
    } else {
      const index = indexOf.call(text, pattern as string, start);
      match = index < 0 ? null : ([pattern] as RegExpExecArray);
      if (match) match.index = index;
    }
    if (!match) break;
    found.push(match);
    start = match.index + (match[0].length || 1);
  }
  return found;
}

function isGlobal(pattern: string | RegExp): boolean {
  return typeof pattern !== "string" && !!pattern.flags?.includes("g");
}

export function matchAll(this: string, pattern: RegExp): RegExpExecArray[] {
  return matches(this, pattern, true);
}

export function search(this: string, pattern: RegExp): number {
  return matches(this, pattern, false)[0]?.index ?? -1;
}

/** With the `g` flag and no match, the firmware returns an empty array. */
export function match(this: string, pattern: string | RegExp): RegExpMatchArray | null {
  const found = typeof pattern === "string" ? matches(this, pattern, false)[0] : this.match(pattern);
  return found && found.length ? found : null;
}

/** The firmware's never ends if the padding is empty. */
export function padStart(this: string, length: number, padding?: string): string {
  return padding === "" ? String(this) : this.padStart(length, padding);
}

export function padEnd(this: string, length: number, padding?: string): string {
  return padding === "" ? String(this) : this.padEnd(length, padding);
}

/** The firmware ignores the limit and a pattern's groups, and finds separators that overlap. */
export function split(this: string, separator: string | RegExp, limit?: number): string[] {
  if (typeof separator !== "object" && !(typeof separator === "string" && separator.length > 1))
    return this.split(separator).slice(0, limit);
  let parts: string[] = [];
  let end = 0;
  for (const found of matches(this, separator, true)) {
    if (!found[0] && found.index === end) continue;
    parts = parts.concat(this.substring(end, found.index), found.slice(1));
    end = found.index + found[0].length;
  }
  parts.push(this.substr(end));
  return parts.slice(0, limit);
}

/** Fills in `$&`, `$1` and their kin. */
function expand(template: string, found: RegExpExecArray, text: string): string {
  return template.replace(/\$[$&`'1-9]/g, (mark) => {
    if (mark === "$$") return "$";
    if (mark === "$`") return text.substr(0, found.index);
    if (mark === "$'") return text.substr(found.index + found[0].length);
    return found[mark === "$&" ? 0 : +mark[1]] ?? mark;
  });
}

/** The firmware knows no `$&`, and calls a function only for a regular expression. */
function substitute(text: string, pattern: string | RegExp, replacement: Replacement, all: boolean): string {
  let result = "";
  let end = 0;
  for (const found of matches(text, pattern, all)) {
    result += text.substring(end, found.index);
    result +=
      typeof replacement === "function"
        ? replacement(...(found.slice() as [string]), found.index, text)
        : expand(String(replacement), found, text);
    end = found.index + found[0].length;
  }
  return result + text.substr(end);
}

export function replace(this: string, pattern: string | RegExp, replacement: Replacement): string {
  return substitute(this, pattern, replacement, isGlobal(pattern));
}

export function replaceAll(this: string, pattern: string | RegExp, replacement: Replacement): string {
  return substitute(this, pattern, replacement, true);
}
