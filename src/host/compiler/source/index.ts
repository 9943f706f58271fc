import { type PluginItem, transformFromAstSync } from "@babel/core";
import generate from "@babel/generator";
import { parse } from "@babel/parser";
import type * as t from "@babel/types";
import { BuildError, type Problem } from "../problems";
import type { Mapped } from "../source-map";
import { byteStrings } from "./byte-strings";
import { ModuleContext } from "./context";
import { coroutines } from "./coroutines";
import { memberNames } from "./member-names";
import { ASSUMPTIONS, babelPlugin, lowerings } from "./lowerings";

export interface CompiledModule extends Mapped {
  problems: Problem[];
  warnings: string[];
  internalNames: string[];
  keptNames: string[];
}

const isTypeScript = (file: string): boolean => /\.[cm]?ts$/.test(file);

/** Each inner list is one walk over the module, and sees what the one before left. */
function passes(context: ModuleContext): PluginItem[][] {
  return [
    isTypeScript(context.file) ? [babelPlugin("typescript", { optimizeConstEnums: true, allowDeclareFields: true })] : [],
    // toolDefinitionsPlugin(report) goes here, as a pass of its own.
    [memberNames(context), byteStrings()],
    ...lowerings(context),
    coroutines(context),
  ];
}

function parseModule(source: string, file: string): t.File {
  try {
    return parse(source, { sourceType: "module", plugins: isTypeScript(file) ? ["typescript"] : [] });
  } catch (error) {
    const { loc, message } = error as SyntaxError & { loc: { line: number; column: number } };
    throw new BuildError([{ file, ...loc, message: message.replace(/ \(\d+:\d+\)$/, "") }], () => source);
  }
}

function compile(source: string, file: string): CompiledModule {
  const context = new ModuleContext(file);
  const ast = parseModule(file.endsWith(".json") ? `export default ${source}` : source, file);
  for (const plugins of passes(context)) {
    if (!plugins.length || context.problems.length) continue;
    transformFromAstSync(ast, source, {
      filename: file,
      plugins,
      assumptions: ASSUMPTIONS,
      cloneInputAst: false,
      code: false,
      babelrc: false,
      configFile: false,
      browserslistConfigFile: false,
    });
  }
  ast.program.body.unshift(...context.importDeclarations());
  const { code, map } = generate(ast, { sourceMaps: true, sourceFileName: file });
  return {
    code,
    map: map as Mapped["map"],
    problems: context.problems,
    warnings: context.warnings,
    internalNames: [...context.internalNames],
    keptNames: [...context.keptNames],
  };
}

const compiled = new Map<string, { source: string; module: CompiledModule }>();

/** Turns one file into a module in the JavaScript that Espruino understands. */
export function compileModule(source: string, file: string): CompiledModule {
  if (compiled.get(file)?.source !== source) compiled.set(file, { source, module: compile(source, file) });
  return compiled.get(file)!.module;
}
