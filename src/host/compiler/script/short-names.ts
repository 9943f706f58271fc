import * as t from "@babel/types";
import { RESERVED_NAMES } from "../firmware";

const LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

function letters(index: number): string {
  const rest = Math.floor(index / LETTERS.length);
  return (rest ? letters(rest - 1) : "") + LETTERS[index % LETTERS.length];
}

const variableNames: string[] = [];
let candidates = 0;

/** The shortest names in order, but for the firmware's: it misreads even a parameter named `E` or `reset`. */
export function variableName(index: number): string {
  while (variableNames.length <= index) {
    const name = letters(candidates++);
    if (!RESERVED_NAMES.has(name)) variableNames.push(name);
  }
  return variableNames[index];
}

/** Whether `variableName` could give this name in a script that fits on a board. */
export const mayBeVariableName = (name: string): boolean =>
  /^[a-z]{1,3}$/i.test(name) && !RESERVED_NAMES.has(name);

/** Hands out names that the script does not use yet. A name of up to 4 bytes takes no extra variable. */
export class ShortNames {
  private readonly taken = new Set<string>();
  private readonly counts = new Map<string, number>();

  constructor(ast: t.File) {
    t.traverseFast(ast, (node) => {
      if (t.isIdentifier(node)) this.taken.add(node.name);
      else if (t.isStringLiteral(node)) this.taken.add(node.value);
    });
  }

  private next(prefix: string): string {
    let index = this.counts.get(prefix) ?? 0;
    while (this.taken.has(prefix + letters(index))) index++;
    this.counts.set(prefix, index + 1);
    return prefix + letters(index);
  }

  variable(): t.Identifier {
    return t.identifier(this.next("$"));
  }

  /** The short names keep their `_`, so that they cannot meet a key of the user's data. */
  shortenMembers(ast: t.File, members: Set<string>): void {
    const uses = new Map<string, t.Identifier[]>();
    t.traverseFast(ast, (node) => {
      if (!("computed" in node) || node.computed) return;
      const name = "property" in node ? node.property : node.key;
      if (!t.isIdentifier(name) || !members.has(name.name)) return;
      if (!uses.has(name.name)) uses.set(name.name, []);
      uses.get(name.name)!.push(name);
    });
    for (const identifiers of [...uses.values()].sort((a, b) => b.length - a.length)) {
      const name = this.next("_");
      for (const identifier of identifiers) identifier.name = name;
    }
  }
}
