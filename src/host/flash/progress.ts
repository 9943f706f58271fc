import type { Progress } from "./options";

const BAR_WIDTH = 24;

/** Shows each step on a line of its own. On a terminal, a step that writes has a bar. */
export function showProgress(stream: NodeJS.WriteStream): { update(progress: Progress): void; end(): void } {
  let shown: string | undefined;
  let barOpen = false;
  function end(): void {
    if (barOpen) stream.write("\n");
    barOpen = false;
  }
  function update({ step, done = 0, total }: Progress): void {
    if (step !== shown) {
      end();
      stream.write(`${step}\n`);
      shown = step;
    }
    if (!total || !stream.isTTY) return;
    const bar = "#".repeat(Math.round((done / total) * BAR_WIDTH)).padEnd(BAR_WIDTH, "-");
    stream.write(`\r  [${bar}] ${done} of ${total} bytes`);
    barOpen = true;
  }
  return { update, end };
}
