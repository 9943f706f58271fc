import { setTimeout as sleep } from "node:timers/promises";
import type { Line } from "../client/line";
import { readLine } from "../client/read-line";
import { BoardConsole, CommandFailure } from "./board-console";
import { checkFirmware, type Firmware } from "./firmware";
import type { FlashOptions, FlashResult } from "./options";
import { storeApp } from "./store-app";

/** How long the new app's first words are passed on. */
const BOOT_LOG_MS = 1500;
const ATTEMPTS = 3;
/** A prompt, the last command's answer, or the console saying that it has moved. */
const CONSOLE_TALK = /^>*(<<\d+\{.*|<- \w+|-> \w+)?$/;

/** Starts over when the line garbles a command, which is safe at any point. */
async function store(board: BoardConsole, image: Buffer, options: FlashOptions): Promise<Firmware> {
  for (let attempt = 1; ; attempt++) {
    try {
      await board.takeOver(options.patienceMs);
      const firmware = await board.evaluate<Firmware>("process.env");
      checkFirmware(firmware, board.tools.Utils.versionToFloat);
      const step = `Writing to ${firmware.BOARD} (Espruino ${firmware.VERSION})`;
      await storeApp(board, image, options.secrets, (done, total) =>
        options.onProgress?.({ step, done, total }),
      );
      return firmware;
    } catch (error) {
      if (error instanceof CommandFailure && attempt < ATTEMPTS) continue;
      // The old app is still whole. If the line is dead too, the first failure is the one to report.
      if (board.isReady) await board.evaluate("load()", 1000).catch(() => {});
      throw error;
    }
  }
}

/** Stores an app through the console on an open line, and starts it. The line stays open. */
export async function flashOverLine(line: Line, image: Buffer, options: FlashOptions): Promise<FlashResult> {
  const { secrets, onProgress, onLog } = options;
  const board = new BoardConsole(line);
  onProgress?.({ step: `Stopping the app on ${line.name}` });
  const firmware = await store(board, image, options);
  onProgress?.({ step: "Verified; restarting" });
  const stopReading = readLine(line.stream, {
    onLog: (text, level) => void (CONSOLE_TALK.test(text) || onLog?.(text, level)),
  });
  await board.evaluate("load()");
  if (onLog) await sleep(BOOT_LOG_MS);
  stopReading();
  const lacksCrypto = "UPDATE_KEY" in secrets && !firmware.MODULES.split(",").includes("crypto");
  const warning = "This firmware has no crypto module, so the board will refuse every update over Wi-Fi.";
  return { name: line.name, warnings: lacksCrypto ? [warning] : [] };
}
