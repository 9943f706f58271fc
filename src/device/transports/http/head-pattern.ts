// A client sends nearly the same head each time. Recognising it costs a tenth of parsing and judging it.
import type { Connection, Head, HeadPattern } from "./connection";

/** `starts` holds the offset in `text` of each field's value, in order. */
export function patternOf(text: string, starts: Record<string, number>, head: Head): HeadPattern {
  const steps: HeadPattern["_steps"] = [];
  let offset = 0;
  for (const field of Object.keys(starts)) {
    if (field !== "content-length:" && field !== "mcp-method:" && field !== "mcp-name:") continue;
    steps.push({ _text: text.substring(offset, starts[field]), _field: field });
    offset = text.indexOf("\r\n", starts[field]);
  }
  return { _head: head, _steps: steps, _ending: text.substr(offset) };
}

/** Takes a head from the input if it fits the pattern. */
export function takeKnownHead(connection: Connection, pattern: HeadPattern): Head | void {
  const input = connection._input;
  const head = { __proto__: pattern._head } as unknown as Head;
  let offset = 0;
  for (const step of pattern._steps) {
    if (!input.startsWith(step._text, offset)) return;
    const start = offset + step._text.length;
    if ((offset = input.indexOf("\r", start)) < 0) return;
    head[step._field] = input.substring(start, offset).trim();
  }
  if (!input.startsWith(pattern._ending, offset)) return;
  connection._input = input.substr(offset + pattern._ending.length);
  return head;
}
