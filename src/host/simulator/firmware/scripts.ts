import { readFileSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "../../paths";

/** The Storage file that holds the prelude on the interpreter. Espruino runs it before `.bootcde`. */
export const PRELUDE_FILE = ".boot0";

/** A script of the simulator's folder that Espruino runs as written, less its comments and indentation. */
export function readScript(...path: string[]): string {
  const source = readFileSync(join(packageRoot, "src", "host", "simulator", ...path), "latin1");
  const lines = source.split("\n").map((line) => line.trim());
  return lines.filter((line) => !/^\/[/*]/.test(line)).join(" ");
}

export const prelude: string = readScript("firmware", "prelude.js");

const WIFI_METHODS =
  "connect disconnect getStatus getDetails getIP getHostname setHostname setConfig setSNTP save restore stopAP".split(
    " ",
  );

const MODULES = ["net", "tls", "http", "dgram", "Wifi", "neopixel"];

/** Names that a script can use without spelling them so. */
const SPELLINGS: Record<string, string> = {
  pins: "D\\d+|Pin|LED1?|BTN1?|(digital|analog)[A-Z]\\w+|pinMode",
  I2C: "I2C\\d?",
  SPI: "SPI\\d?",
  // A module's name in quotes or after its length, or a name that is only known at run time.
  ...Object.fromEntries(MODULES.map((name) => [name, `require\\(([^\\w$]{1,2}${name}|[\\w$]+)`])),
};

/** Which of the prelude's definitions the scripts can reach; with no scripts given, all of them. */
export function usesOf(scripts?: Buffer[]): Record<string, unknown> {
  const text = scripts && Buffer.concat(scripts).toString("latin1");
  // In a pretokenised script a string follows its length, which may be any byte.
  const isSpelt = (name: string): boolean =>
    text === undefined ||
    new RegExp(`(${SPELLINGS[name] ?? name})\\b`).test(text) ||
    text.includes(String.fromCharCode(name.length) + name);
  const names = [...prelude.matchAll(/(?:if \(|\|\| )\$uses\.(\w+)/g)]
    .map((match) => match[1])
    .filter((name) => name !== "timeScale");
  return {
    ...Object.fromEntries(names.filter(isSpelt).map((name) => [name, 1])),
    wifiMethods: WIFI_METHODS.filter(isSpelt),
  };
}
