import type { Build } from "./build";
import { formatPlace } from "./problems";
import { tracePlace } from "./source-map";

/** Rewrites the positions in an error's stack as places in the TypeScript source. Other text is kept. */
export function mapStack(build: Build, text: string): string {
  return text.replace(/\bapp\.js:(\d+):(\d+)/g, (frame, line, column) => {
    const place = tracePlace(build.maps, Number(line), Number(column) - 1);
    return place ? formatPlace(place) : frame;
  });
}
