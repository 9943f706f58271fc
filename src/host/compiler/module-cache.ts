import { createHash, randomUUID } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { version as babelVersion } from "@babel/core";
import { deviceRoot } from "../paths";
import { isSdkFile } from "./origin";
import { type CompiledModule, compileModule } from "./source";
import type { Feature } from "./source/context";

const folder = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "espruino-mcp");

const hash = (...parts: string[]): string => createHash("sha256").update(parts.join("\0")).digest("hex");

let compilerStamp: string | undefined;

/** Changes with any code that can change a module's output. The server's code works out tool definitions. */
function stampCompiler(): string {
  const files = [__dirname, join(deviceRoot, "server")].flatMap((root) =>
    readdirSync(root, { recursive: true, encoding: "utf8" }).map((name) => join(root, name)),
  );
  const texts = files.filter((file) => statSync(file).isFile()).map((file) => readFileSync(file, "utf8"));
  return hash(babelVersion, ...texts);
}

/** Compiling the SDK is most of a first build, so its modules are kept on disk. The app's never are. */
function compileSdkFile(source: string, file: string): CompiledModule {
  const path = join(folder, `${hash(file, __dirname).slice(0, 24)}.json`);
  const stamp = hash((compilerStamp ??= stampCompiler()), source);
  try {
    const kept = JSON.parse(readFileSync(path, "utf8"));
    if (kept.stamp === stamp) return kept.module;
  } catch {
    // Not there yet.
  }
  const module = compileModule(source, file, []);
  try {
    const draft = `${path}.${randomUUID()}`;
    mkdirSync(folder, { recursive: true });
    writeFileSync(draft, JSON.stringify({ stamp, module }));
    renameSync(draft, path);
  } catch {
    // Without a cache, builds are only slower.
  }
  return module;
}

const compiled = new Map<string, { source: string; module: CompiledModule }>();

/** Compiles a file, unless the same text has been compiled before. */
export function compileCached(source: string, file: string, features: readonly Feature[]): CompiledModule {
  const isOnDisk = isSdkFile(file) && !file.startsWith("\0");
  const key = isOnDisk ? file : [file, ...features].join("\0");
  if (compiled.get(key)?.source !== source)
    compiled.set(key, {
      source,
      module: isOnDisk ? compileSdkFile(source, file) : compileModule(source, file, features),
    });
  return compiled.get(key)!.module;
}
