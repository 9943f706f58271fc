import { readFileSync } from "node:fs";
import { runInNewContext } from "node:vm";
import * as acorn from "acorn";

type Tokenise = (code: string) => string;

let tokenise: Tokenise | undefined;

/** The `espruino` package's plugins expect globals, so this one gets a context of its own. */
function loadTokeniser(): Tokenise {
  const Espruino = {
    Config: { PRETOKENISE: 2 },
    Core: { Env: { getBoardData: () => undefined }, Utils: { atob } },
    Plugins: {} as { Pretokenise: { tokenise: Tokenise } },
  };
  runInNewContext(readFileSync(require.resolve("espruino/plugins/pretokenise.js"), "utf8"), { Espruino, acorn });
  return Espruino.Plugins.Pretokenise.tokenise;
}

/** The script as it is stored: keywords are single bytes, and strings are raw so that they stay in flash. */
export function pretokenise(script: string): Buffer {
  tokenise ??= loadTokeniser();
  return Buffer.from(tokenise(script), "latin1");
}
