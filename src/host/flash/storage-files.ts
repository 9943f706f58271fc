import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as layout from "../../device/update/layout";
import { deviceRoot } from "../paths";
import type { Secrets } from "./secrets";

export interface StorageFile {
  name: string;
  data: Buffer;
}

/** The text of `.bootcde`. */
export function bootLoader(): Buffer {
  const source = readFileSync(join(deviceRoot, "update", "boot-loader.js"), "latin1");
  const lines = source.split("\n").map((line) => line.trim());
  return Buffer.from(lines.filter((line) => !/^\/[/*]/.test(line)).join(""), "latin1");
}

/** Orders apps by age: milliseconds since 1970, at a fixed width so that the board compares text. */
export function formatStamp(time: number): string {
  return String(time).padStart(layout.STAMP_DIGITS, "0");
}

/** The files that make a board run `image`, in the order to write them: the last one switches to it. */
export function storageFiles(image: Buffer, secrets: Secrets, slot = 0, time = Date.now()): StorageFile[] {
  const record = layout.LAYOUT_VERSION + formatStamp(time) + layout.READY + layout.TRIED + layout.GOOD;
  return [
    { name: layout.APP_FILE + slot, data: image },
    { name: layout.SECRETS_FILE + slot, data: Buffer.from(JSON.stringify(secrets)) },
    { name: layout.LOADER_FILE, data: bootLoader() },
    { name: layout.RECORD_FILE + slot, data: Buffer.from(record) },
  ];
}
