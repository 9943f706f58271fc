/* eslint-disable @typescript-eslint/no-explicit-any -- the standard library is loosely typed by nature */

/** UTF-8 bytes: lengths and indexes count bytes, and only ASCII letters change case. */
interface String extends Iterable<string> {
  readonly length: number;
  readonly [index: number]: string;
  toString(): string;
  valueOf(): string;
  at(index: number): string | undefined;
  charAt(index: number): string;
  charCodeAt(index: number): number;
  /** The character whose bytes start at `index`. */
  codePointAt(index: number): number | undefined;
  indexOf(text: string, from?: number): number;
  lastIndexOf(text: string, from?: number): number;
  includes(text: string, from?: number): boolean;
  startsWith(text: string, from?: number): boolean;
  endsWith(text: string, length?: number): boolean;
  slice(start?: number, end?: number): string;
  substring(start: number, end?: number): string;
  substr(start: number, length?: number): string;
  concat(...texts: string[]): string;
  repeat(count: number): string;
  padStart(length: number, padding?: string): string;
  padEnd(length: number, padding?: string): string;
  trim(): string;
  trimStart(): string;
  trimEnd(): string;
  toLowerCase(): string;
  toUpperCase(): string;
  split(separator: string | RegExp, limit?: number): string[];
  search(pattern: RegExp): number;
  match(pattern: string | RegExp): RegExpMatchArray | null;
  matchAll(pattern: RegExp): Iterable<RegExpExecArray>;
  replace(
    pattern: string | RegExp,
    replacement: string | ((match: string, ...details: any[]) => string),
  ): string;
  replaceAll(
    pattern: string | RegExp,
    replacement: string | ((match: string, ...details: any[]) => string),
  ): string;
}

interface StringConstructor {
  (value?: any): string;
  readonly prototype: string;
  /** One byte for each code. */
  fromCharCode(...bytes: number[]): string;
  fromCodePoint(...codePoints: number[]): string;
}
declare const String: StringConstructor;

interface TemplateStringsArray extends ReadonlyArray<string> {
  readonly raw: readonly string[];
}

interface RegExpMatchArray extends Array<string> {
  0: string;
  index?: number;
  input?: string;
}

interface RegExpExecArray extends RegExpMatchArray {
  index: number;
  input: string;
}

interface RegExp {
  exec(text: string): RegExpExecArray | null;
  test(text: string): boolean;
  readonly source: string;
  readonly flags?: string;
  lastIndex: number;
}
declare const RegExp: {
  new (pattern: string, flags?: string): RegExp;
  (pattern: string, flags?: string): RegExp;
};

declare function encodeURIComponent(text: string | number | boolean): string;
declare function decodeURIComponent(text: string): string;
