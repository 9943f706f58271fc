import { parentPort } from "node:worker_threads";
import { checkTypes } from "./check";

parentPort!.on("message", (entry: string) => parentPort!.postMessage(checkTypes(entry)));
