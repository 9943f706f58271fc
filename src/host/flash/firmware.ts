import { UserError } from "../user-error";

/** What the board's `process.env` says of its firmware. */
export interface Firmware {
  VERSION: string;
  BOARD: string;
  MODULES: string;
}

/** The first release that runs pretokenised integers, which the stored script holds. */
const OLDEST_FIRMWARE = "2v26";

const HOW_TO_INSTALL =
  "Download the build for your chip from https://www.espruino.com/Download and write it with esptool, " +
  "as https://www.espruino.com/ESP32 describes.";

export function checkFirmware(firmware: Firmware, toNumber: (version: string) => number): void {
  if (toNumber(firmware.VERSION) >= toNumber(OLDEST_FIRMWARE)) return;
  throw new UserError(
    `The board runs Espruino ${firmware.VERSION}, and the app needs ${OLDEST_FIRMWARE} or later. ${HOW_TO_INSTALL}`,
  );
}

/** Why no console answered, judging by what the line did say. */
export function explainSilence(name: string, heard: string): string {
  if (/password>/.test(heard)) {
    return `The console on ${name} is locked by E.setPassword(). Log in with a terminal and run reset(true).`;
  }
  if (/waiting for download/i.test(heard)) {
    return `The chip on ${name} is waiting in its ROM bootloader. Let go of the BOOT button and press reset.`;
  }
  if (/"jsonrpc"|espruino\.com/.test(heard)) {
    return `The app on ${name} does not give up the line. Run flash again, and while it waits press the board's reset button three times, two seconds apart.`;
  }
  const finding = heard.trim()
    ? `${name} answers, but not as Espruino does, so the chip holds other firmware.`
    : `Nothing answers on ${name}. If Espruino is on the chip, run flash again, and while it waits press the board's reset button three times, two seconds apart.`;
  return `${finding}\nTo put Espruino on the chip: ${HOW_TO_INSTALL}`;
}
