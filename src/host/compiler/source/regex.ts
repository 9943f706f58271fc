import type { NodePath, PluginObj } from "@babel/core";
import * as t from "@babel/types";
import { type AST, parseRegExpLiteral } from "@eslint-community/regexpp";
import { globalName } from "../syntax";
import { utf8 } from "./byte-strings";
import type { ModuleContext } from "./context";

// The firmware's matcher knows characters, classes, `*`, `+`, anchors, plain groups and a top-level `|`,
// and each only in some places. A pattern is respelt in the forms that it gets right, or refused.

class Unsupported extends Error {}

function unsupported(what: string, instead: string): never {
  throw new Unsupported(`The board's regular expressions mismatch ${what}. ${instead}`);
}

const MOST_REPEATS = 40;
const MOST_GROUPS = 9;

function byte(code: number): string {
  const character = String.fromCharCode(code);
  return /[\w !"#%&',:;<=>@`~]/.test(character) ? character : `\\x${code.toString(16).padStart(2, "0")}`;
}

const isText = (node: AST.Character): boolean => node.value > 0x7f && !node.raw.startsWith("\\x");

function classMember(node: AST.Node): string {
  if (node.type === "CharacterSet") return node.raw;
  const [low, high] = node.type === "CharacterClassRange" ? [node.min, node.max] : [node, node];
  if (low.type !== "Character" || high.type !== "Character" || isText(low) || isText(high))
    unsupported("text other than ASCII in [ ], since they match bytes", "Use includes(), or [\\x80-\\xff].");
  const range = (from: number, to: number): string => (from < to ? `${byte(from)}-${byte(to)}` : byte(from));
  // Bytes are signed on some chips, so no range may cross 0x7f.
  return low.value < 0x80 && high.value >= 0x80
    ? range(low.value, 0x7f) + range(0x80, high.value)
    : range(low.value, high.value);
}

function single(node: AST.Element, flags: AST.Flags): string {
  if (node.type === "Character" && !isText(node)) return byte(node.value);
  if (node.type === "CharacterClass")
    return `[${node.negate ? "^" : ""}${node.elements.map(classMember).join("")}]`;
  if (node.type === "CharacterSet" && node.kind !== "property")
    return node.kind === "any" && !flags.dotAll ? "[^\\n\\r]" : node.raw;
  return unsupported(
    `a repeated or special ${node.raw}`,
    "Repeat one ASCII character or [class], or use a loop.",
  );
}

function repeated(node: AST.Quantifier, flags: AST.Flags): string {
  if (!node.greedy) unsupported("lazy repetition", "Repeat a class that excludes the end, as in [^,]*.");
  if ((node.max !== Infinity && node.max !== node.min) || node.min > MOST_REPEATS)
    unsupported(
      node.raw.endsWith("?") ? "`?`" : "a range of counts",
      "Use `*` and check the length, or test two patterns.",
    );
  // Its `+` can match nothing, so `x+` is spelt `xx*`.
  const unit = single(node.element, flags);
  return unit.repeat(node.min) + (node.max === Infinity ? `${unit}*` : "");
}

function sequence(elements: AST.Element[], flags: AST.Flags, inGroup = false): string {
  // The halves of an emoji are joined before they become bytes.
  const parts = elements.map((node) => {
    if (node.type === "Character" && isText(node)) return String.fromCodePoint(node.value);
    if (node.type === "Quantifier") return repeated(node, flags);
    if (node.type === "Backreference") unsupported("a backreference", "Compare the groups after matching.");
    if (node.type === "Assertion") {
      if (node.kind === "start" || node.kind === "end") return node.raw;
      unsupported(
        node.kind === "word" ? node.raw : "lookahead and lookbehind",
        "Match the neighbouring text in a group.",
      );
    }
    if (node.type !== "Group" && node.type !== "CapturingGroup") return single(node, flags);
    if (node.alternatives.length > 1) unsupported("`|` inside a group", "Test one pattern for each choice.");
    if (node.type === "Group") return sequence(node.alternatives[0].elements, flags, inGroup);
    if (inGroup || node.name) unsupported("nested and named groups", "Use plain groups, side by side.");
    return `(${sequence(node.alternatives[0].elements, flags, true)})`;
  });
  return parts
    .join("")
    .replace(/[^\0-\x7f]+/g, (text) => [...utf8(text)].map((it) => byte(it.charCodeAt(0))).join(""));
}

/** After a failed `^`, or a failure beyond a `*`, the firmware does not try the next choice. */
function checkChoices(choices: string[]): void {
  const isFaulty = (choice: string, index: number): boolean =>
    choice.includes("(") ||
    (index < choices.length - 1 && /\*./.test(choice)) ||
    (choice.startsWith("^") && choices.slice(index).some((later) => !later.startsWith("^")));
  if (choices.length > 1 && choices.some(isFaulty))
    unsupported("`|` together with groups, `^` or repetition", "Test one pattern for each choice.");
}

/** The pattern and flags that match on the board what the given ones match in Node. */
export function respell(source: string, flagText: string): { pattern: string; flags: string } {
  const { pattern, flags } = parseRegExpLiteral(new RegExp(source, flagText));
  const [flag] = flagText.match(/[^gisu]/) ?? [];
  if (flag)
    unsupported(`the ${flag} flag`, flag === "m" ? 'Use split("\\n") and match each line.' : "Leave it out.");
  const choices = pattern.alternatives.map(({ elements }) => sequence(elements, flags));
  checkChoices(choices);
  if (choices[0].split("(").length - 1 > MOST_GROUPS)
    unsupported(`more than ${MOST_GROUPS} groups`, "Match in two steps.");
  // It never tries a match at the very end of the text.
  if (choices.some((choice) => !choice.startsWith("^") && new RegExp(choice).test("")))
    unsupported("a pattern that can match nothing", "Use `+` in place of `*`, or start with `^`.");
  return { pattern: choices.join("|"), flags: flagText.replace(/[su]/g, "") };
}

export function regularExpressions(context: ModuleContext): PluginObj {
  const done = new WeakSet<t.Node>();

  function replace(path: NodePath, source: string, flagText: string): void {
    try {
      const { pattern, flags } = respell(source, flagText);
      const literal = t.regExpLiteral(pattern, flags);
      done.add(literal);
      path.replaceWith(t.inherits(literal, path.node));
    } catch (error) {
      if (!(error instanceof Unsupported || (error as Error).name === "SyntaxError")) throw error;
      context.refuse(path, (error as Error).message);
    }
  }

  return {
    visitor: {
      RegExpLiteral(path) {
        if (!done.has(path.node)) replace(path, path.node.pattern, path.node.flags);
      },
      "CallExpression|NewExpression"(call) {
        const path = call as NodePath<t.CallExpression>;
        if (globalName(path.get("callee")) !== "RegExp") return;
        const args = path.get("arguments").map((argument) => argument.evaluate().value);
        if (args.every((value) => typeof value === "string")) replace(path, args[0] ?? "", args[1] ?? "");
        else
          context.refuse(
            path,
            "A pattern made at run time cannot be checked against the board's matcher. Use a literal, or includes() and split().",
          );
      },
    },
  };
}
