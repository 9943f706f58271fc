// Frames as a client writes them: RFC 6455, section 5.

export const CONTINUATION = 0;
export const TEXT = 1;
export const BINARY = 2;
export const CLOSE = 8;
export const PING = 9;
export const PONG = 10;
export const FINAL = 0x80;

/** A frame of at most 65,535 bytes, masked with a fresh key. */
export function frame(firstByte: number, payload: string): string {
  const length = payload.length;
  const key = (Math.random() * 0x100000000) | 0;
  // Masking the leading zeros leaves the key where the frame wants it. The padding completes the last word.
  const words = new Int32Array(E.toArrayBuffer(E.toString("\x00\x00\x00\x00", payload, "   ")));
  let index = words.length;
  while (index--) words[index] ^= key;
  return (
    (length < 126
      ? String.fromCharCode(firstByte, 0x80 | length)
      : String.fromCharCode(firstByte, 0x80 | 126, length >> 8, length & 255)) +
    E.toString(words.buffer as ArrayBuffer).substr(0, length + 4)
  );
}
