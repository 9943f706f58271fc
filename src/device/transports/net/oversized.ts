import { MAX_MESSAGE_BYTES } from "../../server/limits";

/** How much of an oversized message a parser keeps, to find its id. */
export const OPENING_BYTES = 160;

/** Messages up to this size are taken without a look at free memory, which costs a garbage collection. */
const SMALL_BYTES = 1024;
const BYTES_PER_VARIABLE = 9;

/** Whether a message of this size is within the limit, and there is room for it and for a copy. */
export function canHold(bytes: number): boolean {
  return (
    bytes <= SMALL_BYTES ||
    (bytes <= MAX_MESSAGE_BYTES && process.memory().free * BYTES_PER_VARIABLE > bytes * 2)
  );
}

/** The error for a message that was too large to read, under its id if that came before its parameters. */
export function oversizedError(opening: string): string {
  const id = /"id" *: *([^,}]*)[,}]/.exec(opening.split('"params"')[0]);
  const text = id ? id[1].trim() : "";
  return (
    '{"jsonrpc":"2.0","id":' +
    (/^"[\w.:-]*"$/.test(text) || "" + (+text | 0) === text ? text : null) +
    ',"error":{"code":-32600,"message":"The message is over ' +
    MAX_MESSAGE_BYTES +
    ' bytes, or too large for the free memory"}}'
  );
}
