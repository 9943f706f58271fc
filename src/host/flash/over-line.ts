import { setTimeout as sleep } from "node:timers/promises";
import type { Line } from "../client/line";
import { readLine } from "../client/read-line";
import { BoardConsole } from "./board-console";
import { checkFirmware, type Firmware } from "./firmware";
import type { FlashOptions, FlashResult } from "./options";
import { storeApp } from "./store-app";

/** How long the new app's first words are passed on. */
const BOOT_LOG_MS = 1500;

/** Stores an app through the console on an open line, and starts it. The line stays open. */
export async function flashOverLine(line: Line, image: Buffer, options: FlashOptions): Promise<FlashResult> {
  const { secrets, onProgress, onLog } = options;
  const board = new BoardConsole(line);
  onProgress?.({ step: `Stopping the app on ${line.name}` });
  await board.takeOver(options.patienceMs);
  let firmware: Firmware;
  try {
    firmware = await board.evaluate<Firmware>("process.env");
    checkFirmware(firmware, board.tools.Utils.versionToFloat);
    const step = `Writing to ${firmware.BOARD} (Espruino ${firmware.VERSION})`;
    await storeApp(board, image, secrets, (done, total) => onProgress?.({ step, done, total }));
  } catch (error) {
    // The old app is still whole. If the line is dead too, the first failure is the one to report.
    await board.evaluate("load()", 1000).catch(() => {});
    throw error;
  }
  onProgress?.({ step: "Verified; restarting" });
  const stopReading = readLine(line.stream, {
    onLog: (text, level) => void (/^>*(<<\d+\{|$)/.test(text) || onLog?.(text, level)),
  });
  await board.evaluate("load()");
  if (onLog) await sleep(BOOT_LOG_MS);
  stopReading();
  const lacksCrypto = "UPDATE_KEY" in secrets && !firmware.MODULES.split(",").includes("crypto");
  const warning = "This firmware has no crypto module, so the board will refuse every update over Wi-Fi.";
  return { name: line.name, warnings: lacksCrypto ? [warning] : [] };
}
