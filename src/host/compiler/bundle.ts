import { existsSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import commonjs from "@rollup/plugin-commonjs";
import { nodeResolve } from "@rollup/plugin-node-resolve";
import { type Plugin, rollup, type RollupError } from "rollup";
import { deviceRoot } from "../paths";
import { UserError } from "../user-error";
import { FIRMWARE_MODULES } from "./firmware";
import { isSdkFile, polyfillRoot } from "./origin";
import { BuildError } from "./problems";
import { type CompiledModule, compileModule } from "./source";
import type { Mapped } from "./source-map";

export interface Bundle extends Mapped {
  /** Every module that was read, by path. */
  modules: Map<string, CompiledModule>;
  /** The modules of which something is left in the code. */
  used: string[];
}

const ENTRY = "\0entry";
const PRELUDE = join(deviceRoot, "platform", "consoles.ts");

function sdkPath(specifier: string): string | undefined {
  const match = /^espruino-mcp(?:\/([\w-]+))?$/.exec(specifier);
  if (!match) return undefined;
  if (!match[1]) return join(deviceRoot, "index.ts");
  return join(deviceRoot, match[1] === "drivers" ? "drivers/index.ts" : `transports/${match[1]}.ts`);
}

function appPlugin(entry: string): Plugin {
  return {
    name: "app",
    resolveId(specifier) {
      if (specifier === ENTRY) return ENTRY;
      const path = sdkPath(specifier);
      return path && existsSync(path) ? path : null;
    },
    load(id) {
      // The consoles close before any of the app's code can fail.
      if (id === ENTRY) return `import "\0prelude"; import ${JSON.stringify(entry)};`;
      return null;
    },
  };
}

const preludePlugin: Plugin = {
  name: "prelude",
  resolveId: (specifier) => (specifier === "\0prelude" ? specifier : null),
  load: (id) =>
    id === "\0prelude"
      ? `import { closeNetworkConsoles } from ${JSON.stringify(PRELUDE)}; closeNetworkConsoles();`
      : null,
};

function compilePlugin(modules: Map<string, CompiledModule>): Plugin {
  return {
    name: "compile",
    transform(source, file) {
      if (file.startsWith("\0")) return null;
      const compiled = compileModule(source, file);
      modules.set(file, compiled);
      // Importing a part of the SDK does nothing in itself, so an unused part leaves no trace.
      const moduleSideEffects = isSdkFile(file) && !file.startsWith(polyfillRoot) ? false : null;
      return { code: compiled.code, map: compiled.map as never, moduleSideEffects };
    },
  };
}

/** Compiles the app and all that it imports into one script of top-level statements. */
export async function bundleApp(entry: string): Promise<Bundle> {
  const modules = new Map<string, CompiledModule>();
  try {
    const build = await rollup({
      input: ENTRY,
      context: "undefined",
      plugins: [
        appPlugin(entry),
        preludePlugin,
        nodeResolve({ extensions: [".ts", ".mts", ".mjs", ".js", ".json"], preferBuiltins: false }),
        commonjs({ ignore: [...FIRMWARE_MODULES], ignoreGlobal: true }),
        compilePlugin(modules),
      ],
      onLog(_level, log) {
        if (log.code === "UNRESOLVED_IMPORT") throw new UserError(log.message);
      },
    });
    const [chunk] = (await build.generate({ format: "es", sourcemap: true, sourcemapExcludeSources: true }))
      .output;
    const map = {
      ...chunk.map!,
      sources: chunk.map!.sources.map((path) => resolve(dirname(chunk.fileName), path)),
    };
    const used = Object.keys(chunk.modules).filter(
      (id) => modules.has(id) && chunk.modules[id].renderedLength,
    );
    return { code: chunk.code, map: map as Mapped["map"], modules, used };
  } catch (error) {
    const { loc, message } = error as RollupError;
    if (error instanceof UserError || !loc?.file) throw error;
    throw new BuildError([{ ...loc, file: loc.file, message }], (file) => readFileSync(file, "utf8"));
  }
}
