// Frames as a client writes them: RFC 6455, section 5.

export const CONTINUATION = 0;
export const TEXT = 1;
export const BINARY = 2;
export const CLOSE = 8;
export const PING = 9;
export const PONG = 10;
export const FINAL = 0x80;

/**
 * Masking, unrolled. The firmware has no XOR over a buffer, and a loop's own work would add two thirds
 * to the cost. As text it stays in flash and can be cut to the number of words.
 */
const MASK_WORDS =
  "w[ 0]^=k;w[ 1]^=k;w[ 2]^=k;w[ 3]^=k;w[ 4]^=k;w[ 5]^=k;w[ 6]^=k;w[ 7]^=k;w[ 8]^=k;w[ 9]^=k;" +
  "w[10]^=k;w[11]^=k;w[12]^=k;w[13]^=k;w[14]^=k;w[15]^=k;w[16]^=k;w[17]^=k;w[18]^=k;w[19]^=k;" +
  "w[20]^=k;w[21]^=k;w[22]^=k;w[23]^=k;w[24]^=k;w[25]^=k;w[26]^=k;w[27]^=k;w[28]^=k;w[29]^=k;" +
  "w[30]^=k;w[31]^=k;w[32]^=k;w[33]^=k;w[34]^=k;w[35]^=k;w[36]^=k;w[37]^=k;w[38]^=k;w[39]^=k;" +
  "w[40]^=k;w[41]^=k;w[42]^=k;w[43]^=k;w[44]^=k;w[45]^=k;w[46]^=k;w[47]^=k;w[48]^=k;w[49]^=k;";
const BLOCK_WORDS = 50;
const STATEMENT_BYTES = 9;

/** Makes a frame of at most 65,535 bytes, masked with a fresh key. */
export type MakeFrame = (firstByte: number, payload: string) => string;

export function frameMaker(): MakeFrame {
  // The interpreter finds a built-in only after it has searched every global.
  const random = Math.random;
  const join = E.toString;
  const toBuffer = E.toArrayBuffer;
  const Words = Int32Array;
  const Code = Function;
  const statements = MASK_WORDS;
  return (firstByte, payload) => {
    const key = (random() * 0x100000000) | 0;
    const length = payload.length;
    // The whole frame is masked as aligned words. That restores the header, which is masked here once
    // already, and turns the zeros into the key. The blanks complete the last word.
    const buffer = toBuffer(
      join(
        firstByte ^ key,
        length < 126
          ? (0x80 | length) ^ (key >> 8)
          : [0xfe ^ (key >> 8), (length >> 8) ^ (key >> 16), length ^ (key >> 24)],
        "\x00\x00\x00\x00",
        payload,
        "   ",
      ),
    );
    const size = length + (length < 126 ? 6 : 8);
    let offset = 0;
    do {
      const count = (size - offset + 3) >> 2;
      new Code("w", "k", statements.substr(0, count * STATEMENT_BYTES))(
        new Words(buffer, offset, count),
        key,
      );
    } while ((offset += BLOCK_WORDS * 4) < size);
    return join(buffer).substr(0, size);
  };
}
