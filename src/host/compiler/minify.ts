import { minify } from "terser";
import { variableName } from "./script/short-names";
import type { Mapped } from "./source-map";

/** Top-level names stay globals: a wrapping function would cost every function a variable for its scope. */
export async function minifyScript(code: string): Promise<Mapped> {
  const result = await minify(code, {
    ecma: 5,
    toplevel: true,
    compress: {
      // A function inlined as an expression is skipped over, then built again, on every call.
      reduce_funcs: false,
      inline: 1,
      // `true` is one token and `!0` is an operation. So are `===`, and `typeof x === "undefined"`.
      booleans: false,
      typeofs: false,
      keep_infinity: true,
      // The interpreter skips a block by counting braces, but parses every expression that it skips.
      conditionals: false,
      if_return: false,
      sequences: false,
      arrows: false,
    },
    mangle: { nth_identifier: { get: variableName } },
    format: { comments: false, keep_quoted_props: true },
    sourceMap: { asObject: true },
  });
  return { code: result.code ?? "", map: result.decoded_map as Mapped["map"] };
}
