// Loading TypeScript and checking an app take as long as the rest of a build, so they have a thread.
import type { Worker } from "node:worker_threads";
import { startWorker } from "../../start-worker";
import type { TypeCheck } from "./check";

/** Checks one app after another. It keeps what it has parsed, so a later check is quick. */
export class TypeChecker {
  private worker?: Worker;
  /** The thread answers in the order of asking. */
  private readonly waiting: { resolve(result: TypeCheck): void; reject(error: Error): void }[] = [];

  check(entry: string): Promise<TypeCheck> {
    this.worker ??= startWorker(require.resolve("./worker"))
      .on("message", (result: TypeCheck) => this.waiting.shift()!.resolve(result))
      .on("error", (error) => this.end(error));
    this.worker.postMessage(entry);
    return new Promise((resolve, reject) => this.waiting.push({ resolve, reject }));
  }

  close(): void {
    this.end(new Error("The type check was stopped."));
  }

  private end(reason: Error): void {
    void this.worker?.removeAllListeners("message").terminate();
    this.worker = undefined;
    for (const { reject } of this.waiting.splice(0)) reject(reason);
  }
}
