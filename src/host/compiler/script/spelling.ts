import type { Visitor } from "@babel/traverse";
import * as t from "@babel/types";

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
export const spelling: Visitor = {
  StringLiteral(path) {
    path.replaceWith(verbatim(quote(path.node.value), path.node));
  },
  // Babel leaves out the semicolon before a closing brace only if the statement has no place to map.
  Statement({ node }) {
    node.loc = undefined;
  },
  // `undefined` is one token.
  UnaryExpression(path) {
    if (path.node.operator === "void" && t.isNumericLiteral(path.node.argument))
      path.replaceWith(t.identifier("undefined"));
  },
};
