import { readFileSync } from "node:fs";
import { findProgram } from "./find";

let started = 0;

/** The cores on which Linux lets this process run, from a list such as "0-3,8". */
function allowedCores(): number[] {
  const [, list] = /^Cpus_allowed_list:\s*(.*)/m.exec(readFileSync("/proc/self/status", "utf8"))!;
  return list.split(",").flatMap((range) => {
    const [first, last = first] = range.split("-").map(Number);
    return Array.from({ length: last - first + 1 }, (_, index) => first + index);
  });
}

/**
 * The command that runs the interpreter on one core, where `taskset` can arrange that. The Linux build
 * shares its input queue between two threads with no lock, and on two cores it loses bytes or crashes.
 */
export function onOneCore(program: string): string[] {
  const taskset = process.platform === "linux" && findProgram("taskset");
  if (!taskset) return [program];
  const cores = allowedCores();
  return [taskset, "-c", String(cores[(process.pid + started++) % cores.length]), program];
}
