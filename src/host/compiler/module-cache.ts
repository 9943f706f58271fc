import { isSdkFile } from "./origin";
import { type CompiledModule, compileModule } from "./source";
import type { Feature } from "./source/context";

const compiled = new Map<string, { source: string; module: CompiledModule }>();

/** Compiles a file, unless this process has already compiled the same text. */
export function compileCached(source: string, file: string, features: readonly Feature[]): CompiledModule {
  const key = isSdkFile(file) ? file : [file, ...features].join("\0");
  if (compiled.get(key)?.source !== source)
    compiled.set(key, { source, module: compileModule(source, file, features) });
  return compiled.get(key)!.module;
}
