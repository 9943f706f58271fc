export const CHUNKS_INCOMPLETE = 0;
export const CHUNKS_DONE = 1;
export const CHUNKS_MALFORMED = 2;
export const CHUNKS_TOO_LARGE = 3;

/** Moves each whole chunk of a chunked HTTP body from `_input` to `_body`. Call it again as input arrives. */
export function takeChunks(reader: { _input: string; _body: string }, maxBytes: number): number {
  for (;;) {
    const input = reader._input;
    const lineEnd = input.indexOf("\r\n");
    if (lineEnd < 0) return CHUNKS_INCOMPLETE;
    const digits = input.substr(0, lineEnd).split(";")[0].trim();
    if (!digits || /[^0-9a-fA-F]/.test(digits)) return CHUNKS_MALFORMED;
    const size = parseInt(digits, 16);
    if (digits.length > 8 || reader._body.length + size > maxBytes) return CHUNKS_TOO_LARGE;
    if (!size) {
      const trailerEnd = input.indexOf("\r\n\r\n", lineEnd);
      if (trailerEnd < 0) return CHUNKS_INCOMPLETE;
      reader._input = input.substr(trailerEnd + 4);
      return CHUNKS_DONE;
    }
    const next = lineEnd + size + 4;
    if (input.length < next) return CHUNKS_INCOMPLETE;
    if (input.substr(next - 2, 2) !== "\r\n") return CHUNKS_MALFORMED;
    reader._body += input.substr(lineEnd + 2, size);
    reader._input = input.substr(next);
  }
}
