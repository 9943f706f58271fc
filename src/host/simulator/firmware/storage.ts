import { FirmwareError } from "./call";

/** The files in a board's Storage, oldest first. Names are strings of bytes. */
export type StorageFiles = Map<string, Buffer>;

export const STORAGE_BYTES = 896 * 1024;
export const NAME_BYTES = 28;
export const HEADER_BYTES = 4 + NAME_BYTES;

export interface Write {
  name: string;
  bytes: Buffer;
  offset: number;
  /** The size of the file, where it is to be larger than `bytes`. */
  size: number;
}

export const fileName = (name: unknown): string => String(name).slice(0, NAME_BYTES);

export const footprint = (size: number): number => HEADER_BYTES + Math.ceil(size / 4) * 4;

export function freeBytes(files: StorageFiles): number {
  return [...files.values()].reduce((free, file) => free - footprint(file.length), STORAGE_BYTES);
}

const isErased = (bytes: Buffer): boolean => bytes.every((byte) => byte === 0xff);

/** Whether a write starts a new file, which first erases any file of that name. */
export function createsFile(files: StorageFiles, { name, bytes, offset, size }: Write): boolean {
  const old = files.get(name);
  if (offset) return false;
  return !old || old.length !== (size || bytes.length) || !(isErased(old) || old.equals(bytes));
}

/** Writes as the firmware's jsfWriteFile does. A power cut lets only the first `kept` bytes through. */
export function writeFile(files: StorageFiles, write: Write, kept = Infinity): boolean {
  const { name, bytes, offset } = write;
  const size = write.size || bytes.length;
  if (offset < 0 || size < 0) return false;
  if (!size) throw new FirmwareError("Can't create zero length file");
  if (createsFile(files, write)) {
    files.delete(name);
    if (footprint(size) <= freeBytes(files)) files.set(name, Buffer.alloc(size, 0xff));
  } else if (!offset && files.get(name)?.equals(bytes)) return true;
  const file = files.get(name);
  if (!file) throw new FirmwareError("Unable to find or create file");
  if (offset + bytes.length > file.length) throw new FirmwareError("Too much data for file size");
  if (!isErased(file.subarray(offset, offset + bytes.length))) {
    throw new FirmwareError("File already written with different data");
  }
  bytes.copy(file, offset, 0, Math.min(kept, bytes.length));
  return true;
}

export function copyFiles(files: Iterable<[string, Buffer]>): StorageFiles {
  return new Map([...files].map(([name, data]) => [name, Buffer.from(data)]));
}
