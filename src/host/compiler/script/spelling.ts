import * as t from "@babel/types";
import { mapChildren } from "../syntax";

const hex = (character: string): string => `\\x${character.charCodeAt(0).toString(16).padStart(2, "0")}`;

/** Babel prints the text of a placeholder name as it is, which the minified style would otherwise respell. */
const verbatim = (text: string, node: t.Node): t.Identifier => ({
  type: "Identifier",
  name: text,
  loc: node.loc,
});

function quote(bytes: string): string {
  const mark = bytes.includes('"') && !bytes.includes("'") ? "'" : '"';
  const escaped = bytes.replace(/[^ -~]|[\\"']/g, (character) => {
    if (character === "\\" || character === mark) return `\\${character}`;
    return character === "\n" ? "\\n" : /["']/.test(character) ? character : hex(character);
  });
  return mark + escaped + mark;
}

/** Spells literals in ASCII that Espruino's lexer reads back as the same bytes. */
export function respell(node: t.Node): t.Node {
  if (t.isStringLiteral(node)) return verbatim(quote(node.value), node);
  // `undefined` is one token.
  if (t.isUnaryExpression(node, { operator: "void" }) && t.isNumericLiteral(node.argument))
    return verbatim("undefined", node);
  // Babel leaves out the semicolon before a closing brace only if the statement has no place to map.
  if (t.isStatement(node)) node.loc = undefined;
  return mapChildren(node, respell);
}
