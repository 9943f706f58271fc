import { join } from "node:path";
import { Worker, type WorkerOptions } from "node:worker_threads";
import { packageRoot } from "./paths";

/** Under this project's tests the entry is TypeScript, and jest does not reach into a thread. */
export function startWorker(entry: string, options?: WorkerOptions): Worker {
  const loader = join(packageRoot, "test", "support", "load-typescript.js");
  return new Worker(entry, { execArgv: entry.endsWith(".ts") ? ["--require", loader] : [], ...options });
}
