import { toBytes } from "./bytes";
import { installEmitter } from "./emitter";
import type { EventLoop } from "./event-loop";
import { parse } from "./json-parse";
import { stringify } from "./json-stringify";
import { createPromiseClass } from "./promise";
import type { Callback, Realm, Value } from "./realm";

const TYPED_ARRAYS = "Int8 Uint8 Uint8Clamped Int16 Uint16 Int32 Uint32 Float32 Float64".replace(
  /\w+/g,
  "$&Array",
);

/** The members that Espruino has, by the object that holds them. V8's other members are deleted. */
const PRESENT: Record<string, string> = {
  Object:
    "assign create defineProperties defineProperty entries fromEntries getOwnPropertyDescriptor " +
    "getOwnPropertyDescriptors getOwnPropertyNames getPrototypeOf keys setPrototypeOf values",
  "Object.prototype": "hasOwnProperty toString valueOf __proto__",
  Array: "isArray",
  "Array.prototype":
    "concat every fill filter find findIndex forEach includes indexOf join map pop push reduce reverse " +
    "shift slice some sort splice toString unshift",
  String: "fromCharCode",
  "String.prototype":
    "charAt charCodeAt concat endsWith includes indexOf lastIndexOf match padEnd padStart repeat replace " +
    "replaceAll slice split startsWith substr substring toLowerCase toString toUpperCase trim valueOf",
  Number: "",
  "Number.prototype": "toFixed toString valueOf",
  Math: "abs acos asin atan atan2 ceil cos exp floor log max min pow random round sign sin sqrt tan",
  "ArrayBuffer.prototype": "byteLength",
  "Object.getPrototypeOf(Uint8Array)": "",
  "Object.getPrototypeOf(Uint8Array.prototype)":
    "buffer byteLength byteOffset every fill filter find findIndex forEach includes indexOf join map reduce " +
    "reverse set slice some sort subarray toString",
  Date: "now parse",
  globalThis:
    `${TYPED_ARRAYS} Array ArrayBuffer Boolean DataView Date Error Function Math Number Object ReferenceError ` +
    "RegExp String SyntaxError TypeError globalThis isFinite isNaN parseFloat parseInt",
};

/** The file name of the app's script in stack traces, as `mapStack` looks for it. */
export const SCRIPT_NAME = "espruino-app.js";

function prune(realm: Realm): void {
  const holders = Object.entries(PRESENT).map(([path, names]) => [realm.evaluate(path), names.split(" ")]);
  for (const [holder, names] of holders) {
    for (const name of Object.getOwnPropertyNames(holder)) {
      if (!names.includes(name) && !["constructor", "length"].includes(name))
        Reflect.deleteProperty(holder, name);
    }
  }
}

/** Strings are bytes, so only ASCII has letter case, and a character's code is cut to eight bits. */
function installByteStrings(realm: Realm): void {
  const { String: AppString } = realm.global;
  const { split } = AppString.prototype;
  realm.define(AppString, { fromCharCode: (...codes: Value[]) => toBytes(codes.map(Number)) });
  realm.define(AppString.prototype, {
    toUpperCase() {
      return String(this).replace(/[a-z]+/g, (letters) => letters.toUpperCase());
    },
    toLowerCase() {
      return String(this).replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
    },
    split(separator: Value) {
      return split.call(this, separator);
    },
  });
  const percent = (byte: string): string => `%${Buffer.from(byte, "latin1").toString("hex").toUpperCase()}`;
  realm.define(realm.global, {
    btoa: (data: Value) => Buffer.from(toBytes(data), "latin1").toString("base64"),
    atob: (text: string) => Buffer.from(text, "base64").toString("latin1"),
    encodeURIComponent: (text: Value) => String(text).replace(/[^\w.!~*'()-]/g, percent),
    decodeURIComponent: (text: Value) =>
      String(text).replace(/%(..?)?/g, (_, hex = "") => {
        if (!/^[\da-f]{2}$/i.test(hex)) throw realm.error("Invalid URI");
        return String.fromCharCode(parseInt(hex, 16));
      }),
  });
}

function formatStack(_error: Error, frames: NodeJS.CallSite[]): string {
  return frames
    .filter((frame) => frame.getFileName() === SCRIPT_NAME)
    .map((frame) => `    at ${SCRIPT_NAME}:${frame.getLineNumber()}:${frame.getColumnNumber()}\n`)
    .join("");
}

/** An error has a `type` and no `name`, and its stack lists only the app's frames, as Espruino's does. */
function installErrors(realm: Realm): void {
  realm.global.InternalError = realm.evaluate("(class InternalError extends Error {})");
  for (const type of ["Error", "InternalError", "ReferenceError", "SyntaxError", "TypeError"]) {
    delete realm.global[type].prototype.name;
    realm.define(realm.global[type].prototype, { type });
  }
  const describe: Callback = function () {
    return `${this.type}${this.message ? `: ${this.message}` : ""}`;
  };
  realm.define(realm.global.Error.prototype, { toString: describe });
  realm.define(realm.global.Error, { stackTraceLimit: 30, prepareStackTrace: formatStack });
}

/** Makes V8's JavaScript as much like Espruino's as built-ins can. Its syntax is the compiler's concern. */
export function installLanguage(realm: Realm, loop: EventLoop): void {
  prune(realm);
  installEmitter(realm, loop);
  installByteStrings(realm);
  installErrors(realm);
  realm.define(realm.global.Math, {
    clip: (value: number, min: number, max: number) => Math.min(Math.max(value, min), max),
    wrap: (value: number, size: number) => ((value % size) + size) % size,
    randInt: (range: number) => Math.floor(Math.random() * range),
  });
  realm.define(realm.global, {
    global: realm.global,
    Promise: createPromiseClass(realm, loop),
    JSON: realm.library({ stringify, parse: (text: Value) => parse(realm, String(text)) }),
  });
}
