import { describe } from "./errors";

/** Writing this takes as much stack as three calls. Where that runs out, the firmware writes dots and throws nothing. */
const NESTING = "[[[[[[[[]]]]]]]]";
const PROBE = /* @__PURE__ */ JSON.parse(NESTING);

/** Throws while there is still room to. `new Error` would also make a trace of the whole stack. */
export function checkStack(place: string): void {
  if (JSON.stringify(PROBE) === NESTING) return;
  throw {
    __proto__: Error.prototype,
    name: "RangeError",
    message: "Too much recursion in " + place,
    toString: describe,
  };
}
