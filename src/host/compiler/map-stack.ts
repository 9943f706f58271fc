import type { Build } from "./build";
import { offsetInScript } from "./image";
import { formatPlace, type Place } from "./problems";
import { tracePlace } from "./source-map";

/** The file name under which the simulator runs `build.script`. */
export const SCRIPT_NAME = "espruino-app.js";

/** A frame in the stored image or the script. Espruino follows it with the minified code and a caret. */
const FRAME =
  /(\r?\n *)?\bat (?:.*? \()?(mcp\.app\d|\.bootcde|espruino-app\.js):(\d+):(\d+)\)?(?:\r?\n.*\r?\n *\^(?=\r?$))?/gm;

/** Espruino counts every byte 10 in the image as the end of a line, even one inside a token. */
function imageOffset(image: Buffer, line: number, column: number): number {
  let start = 0;
  for (let passed = 1; passed < line; passed++) start = image.indexOf(10, start) + 1;
  return start + column - 1;
}

function locate(build: Build, file: string, line: number, column: number): Place | undefined {
  const offset =
    file === SCRIPT_NAME ? column - 1 : offsetInScript(build.regions, imageOffset(build.image, line, column));
  return tracePlace(build.maps, 1, offset);
}

/** Rewrites the frames of a stack trace, from either runtime, as places in the source. Other text is kept. */
export function mapStack(build: Build, text: string): string {
  return text.replace(FRAME, (frame, indent = "", file: string, line: string, column: string) => {
    // The boot loader's frame is none of the app's.
    if (file === ".bootcde" && text.includes("mcp.app")) return "";
    const place = locate(build, file, Number(line), Number(column));
    return place ? `${indent}at ${formatPlace(place)}` : frame;
  });
}
