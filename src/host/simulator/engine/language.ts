import { types } from "node:util";
import { toBuffer } from "./bytes";
import { installEmitter } from "./emitter";
import type { EventLoop } from "./event-loop";
import { parse } from "./json-parse";
import { stringify } from "./json-stringify";
import { installNumbers } from "./numbers";
import { createPromiseClass } from "./promise";
import type { Callback, Realm, Value } from "./realm";
import { installStrings } from "./strings";

const TYPED_ARRAYS = "Int8 Uint8 Uint8Clamped Int16 Uint16 Int32 Uint32 Float32 Float64".replace(
  /\w+/g,
  "$&Array",
);

const DATE_PARTS = "Date Day FullYear Hours Milliseconds Minutes Month Seconds";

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
  "Date.prototype":
    DATE_PARTS.replace(/\w+/g, "get$& getUTC$& set$&") +
    " getTime getTimezoneOffset setTime toISOString toJSON toString toUTCString valueOf",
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

/** `slice` and `filter` give plain arrays, `set` takes a string, and a buffer reads as bytes. */
function installTypedArrays(realm: Realm): void {
  const { prototype } = Object.getPrototypeOf(realm.builtIn.Uint8Array);
  const { slice, filter, set } = prototype;
  realm.define(prototype, {
    slice(...range: Value[]) {
      return realm.array(slice.apply(this, range));
    },
    filter(...test: Value[]) {
      return realm.array(filter.apply(this, test));
    },
    set(source: Value, offset: Value) {
      set.call(
        this,
        typeof source === "string" || types.isArrayBuffer(source) ? toBuffer(source) : source,
        offset,
      );
    },
  });
  const asBytes = new Proxy(realm.library({}), {
    get: (inherited, key, buffer) =>
      typeof key === "string" && /^(\d+|length)$/.test(key)
        ? new Uint8Array(buffer)[key as "length"]
        : inherited[key],
  });
  Object.setPrototypeOf(realm.global.ArrayBuffer.prototype, asBytes);
}

/** `slice` fills holes with undefined. */
function installArrays(realm: Realm): void {
  const { prototype } = realm.builtIn.Array;
  const { slice } = prototype;
  realm.define(prototype, {
    slice(...range: Value[]) {
      return realm.array(Array.from(slice.apply(this, range)));
    },
  });
}

/** A board's clock is in UTC, whatever this machine's zone. */
function installDates(realm: Realm): void {
  const { prototype } = realm.global.Date;
  for (const name of DATE_PARTS.split(" ").flatMap((part) => [`get${part}`, `set${part}`])) {
    const inUtc = Reflect.get(Date.prototype, name.replace(/.../, "$&UTC"));
    if (inUtc) prototype[name] = inUtc;
  }
  prototype.getTimezoneOffset = () => 0;
  const parseDate = (text: Value): number =>
    Date.parse(/Z$|GMT|UTC|:.*[+-]\d/.test(text) ? text : `${text}${/^\d+-/.test(text) ? "" : " "}Z`);
  const timeOf = (parts: Value[]): Value =>
    parts.length > 1
      ? Date.UTC(...(parts as [number]))
      : typeof parts[0] === "string"
        ? parseDate(parts[0])
        : parts[0];
  realm.global.Date.parse = parseDate;
  realm.global.Date = prototype.constructor = new Proxy(realm.global.Date, {
    construct: (date, parts, target) => Reflect.construct(date, parts.length ? [timeOf(parts)] : [], target),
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
  const toString: Callback = function () {
    return `${this.type}${this.message ? `: ${this.message}` : ""}`;
  };
  for (const type of ["Error", "InternalError", "ReferenceError", "SyntaxError", "TypeError"]) {
    const { prototype } = realm.global[type];
    delete prototype.name;
    // No kind of error is an `instanceof` another.
    Object.setPrototypeOf(realm.define(prototype, { type, toString }), realm.builtIn.Object.prototype);
  }
  realm.define(realm.global.Error, { stackTraceLimit: 30, prepareStackTrace: formatStack });
}

/** Makes V8's JavaScript as much like Espruino's as built-ins can. Its syntax is the compiler's concern. */
export function installLanguage(realm: Realm, loop: EventLoop): void {
  prune(realm);
  installEmitter(realm, loop);
  installStrings(realm);
  installNumbers(realm);
  installTypedArrays(realm);
  installErrors(realm);
  installArrays(realm);
  installDates(realm);
  realm.define(realm.global, {
    global: realm.global,
    Promise: createPromiseClass(realm, loop),
    JSON: realm.library({ stringify, parse: (text: Value) => parse(realm, String(text)) }),
  });
}
