import type { NodePath, PluginObj } from "@babel/core";
import { parseExpression } from "@babel/parser";
import * as t from "@babel/types";
import { isPropertyName } from "../syntax";

const NON_ASCII = /[\u0080-\uffff]/;

export const utf8 = (text: string): string => Buffer.from(text).toString("latin1");

/**
 * A literal's value on the board, one byte a character. Text and `\u` escapes become UTF-8, and
 * `\xNN` stays one byte. `raw` is the literal's source between its quotes.
 */
function literalBytes(value: string, raw: string | undefined, quote = '"'): string {
  if (!NON_ASCII.test(value)) return value;
  if (!raw?.includes("\\x")) return utf8(value);
  let bytes = "";
  let text = "";
  const flush = (): void => {
    const node = parseExpression(quote + text + quote);
    bytes += utf8(t.isTemplateLiteral(node) ? node.quasis[0].value.cooked! : (node as t.StringLiteral).value);
    text = "";
  };
  for (const [piece, hex] of raw.matchAll(/\\x([\da-fA-F]{2})|\\?[^]/g)) {
    if (!hex) text += piece;
    else {
      flush();
      bytes += String.fromCharCode(parseInt(hex, 16));
    }
  }
  flush();
  return bytes;
}

function namesModule({ parent }: NodePath): boolean {
  return t.isImportOrExportDeclaration(parent) && "source" in parent;
}

/** Rewrites literals as the bytes that the board holds, so that the minifier folds them as the board would. */
export function byteStrings(): PluginObj {
  const converted = new WeakSet<t.Node>();
  return {
    visitor: {
      StringLiteral(path) {
        const { node } = path;
        if (!NON_ASCII.test(node.value) || converted.has(node) || namesModule(path)) return;
        const raw = node.extra?.rawValue === node.value ? (node.extra.raw as string) : undefined;
        node.value = literalBytes(node.value, raw?.slice(1, -1), raw?.[0]);
        delete node.extra;
        converted.add(node);
      },
      TemplateElement({ node }) {
        if (!node.value.cooked || converted.has(node)) return;
        node.value = {
          cooked: literalBytes(node.value.cooked, node.value.raw, "`"),
          raw: utf8(node.value.raw),
        };
        converted.add(node);
      },
      Identifier(path) {
        const { node, parent } = path;
        if (!NON_ASCII.test(node.name) || !isPropertyName(node, parent)) return;
        if ("property" in parent) Object.assign(parent, { computed: true });
        if ("shorthand" in parent) parent.shorthand = false;
        path.replaceWith(t.stringLiteral(node.name));
      },
    },
  };
}
