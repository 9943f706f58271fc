import { footprint, HEADER_BYTES, NAME_BYTES, type StorageFiles } from "../firmware/storage";

// Storage on flash, after Espruino's jsflash.c: each file is a 24-bit size, a byte of flags, a name
// padded with zeros, and its data. Erased flash reads 0xFF, and a deleted file's name starts with 0.
const PAGE_BYTES = 1024;
const FILENAME_TABLE_FLAG = 32;

export function encodeFlash(files: StorageFiles): Buffer {
  const entries = [...files].map(([name, data]) => {
    const entry = Buffer.alloc(footprint(data.length), 0xff).fill(0, 0, HEADER_BYTES);
    entry.writeUInt32LE(data.length);
    entry.write(name, 4, NAME_BYTES, "latin1");
    data.copy(entry, HEADER_BYTES);
    return entry;
  });
  return Buffer.concat(entries);
}

export function decodeFlash(image: Buffer): StorageFiles {
  const files: StorageFiles = new Map();
  for (let at = 0; at + HEADER_BYTES <= image.length;) {
    if (image.readInt32LE(at) === -1) {
      // Files may go on at a later page.
      at += PAGE_BYTES - (at % PAGE_BYTES);
      continue;
    }
    const size = image.readUIntLE(at, 3);
    const name = image.toString("latin1", at + 4, at + HEADER_BYTES).split("\0")[0];
    if (name && !(image[at + 3] & FILENAME_TABLE_FLAG)) {
      files.set(name, Buffer.from(image.subarray(at + HEADER_BYTES, at + HEADER_BYTES + size)));
    }
    at += footprint(size);
  }
  return files;
}
