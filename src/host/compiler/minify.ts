import type { DecodedSourceMap, SourceMapSegment } from "@jridgewell/trace-mapping";
import { minify, type MinifyOptions } from "terser";
import { mayBeVariableName, variableName } from "./script/short-names";
import type { Mapped, SourceMap } from "./source-map";
import { type Piece, splitScript } from "./split";

const COMPRESS: MinifyOptions["compress"] = {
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
};

/** Terser's record of the short names that it has given out. A key is `$` and the long name. */
interface NameCache {
  vars?: { props: Record<string, string> };
}

/** All that the result of minifying a piece depends on. */
interface Job {
  code: string;
  nameCache: NameCache;
  reserved: string[];
}

interface Result {
  code: string;
  segments: SourceMapSegment[];
  nameCache: NameCache;
}

/** Stands for the later pieces, so that the minifier keeps what they use and assumes nothing about it. */
const LATER = "$espruino$later";

function laterUses({ functions, variables }: Piece["shared"]): string {
  // A function with one use would be inlined there.
  const uses = [...functions, ...functions, ...variables.map((name) => `${name}=${LATER}(${name})`)];
  return uses.length ? `;${LATER}(function(){return[${uses.join()}]});` : "";
}

/** Top-level names stay globals: a wrapping function would cost every function a variable for its scope. */
async function runTerser(job: Job): Promise<Result> {
  const nameCache = structuredClone(job.nameCache);
  const { code, decoded_map } = await minify(job.code, {
    ecma: 5,
    toplevel: true,
    compress: COMPRESS,
    mangle: { nth_identifier: { get: variableName }, reserved: job.reserved },
    nameCache,
    format: { comments: false, keep_quoted_props: true },
    sourceMap: { asObject: true },
  });
  // Terser makes up variables for an object's members, and a later piece may have one of the same name.
  const earlier = job.nameCache.vars?.props ?? {};
  const names = Object.entries(nameCache.vars!.props);
  nameCache.vars!.props = Object.fromEntries(
    names.map(([key, short]) => [
      job.code.includes(key.slice(1)) || key in earlier ? key : `$ ${short}`,
      short,
    ]),
  );
  const [own] = code!.split(`${LATER}(`);
  const [segments = []] = (decoded_map as DecodedSourceMap).mappings;
  return { code: own, segments: segments.filter(([column]) => column < own.length), nameCache };
}

/** The last job and result for each piece. */
const previous: { key: string; result: Result }[] = [];

async function minifyPiece(index: number, job: Job): Promise<Result> {
  const key = JSON.stringify(job);
  if (previous[index]?.key !== key) previous[index] = { key, result: await runTerser(job) };
  return previous[index].result;
}

/** Where each line of the statements, set one under another, begins in the script. */
function lineOrigins({ statements }: Piece): [line: number, column: number][] {
  return statements.flatMap(({ loc }) => {
    const { start, end } = loc!;
    return Array.from({ length: end.line - start.line + 1 }, (_, index): [number, number] => [
      start.line - 1 + index,
      index ? 0 : start.column,
    ]);
  });
}

/** Minifies the script a piece at a time. `maps` lead from `script` back to the source. */
export async function minifyScript(script: string, maps: SourceMap[] = []): Promise<Mapped> {
  const { pieces, freeNames } = splitScript(script, maps);
  const reserved = freeNames.filter(mayBeVariableName);
  const mappings: SourceMapSegment[] = [];
  let code = "";
  let nameCache = {};
  for (const [index, piece] of pieces.entries()) {
    const lines = piece.statements.map(({ start, end }) => script.slice(start!, end!));
    const text = [...lines, laterUses(piece.shared)].join("\n");
    const result = await minifyPiece(index, { code: text, nameCache, reserved });
    const origins = lineOrigins(piece);
    for (const [at, , line = origins.length, column = 0] of result.segments)
      if (origins[line]) mappings.push([code.length + at, 0, origins[line][0], origins[line][1] + column]);
    code += result.code;
    nameCache = result.nameCache;
  }
  return { code, map: { version: 3, names: [], sources: ["baked"], mappings: [mappings] } };
}
