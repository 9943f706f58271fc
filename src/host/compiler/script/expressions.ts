import type { Visitor } from "@babel/traverse";
import * as t from "@babel/types";
import { contains } from "../syntax";

const hasOwnThis = (node: t.Node): boolean => t.isFunction(node) && !t.isArrowFunctionExpression(node);

/** Rewrites the expressions that Espruino misreads. */
export function expressionRepairs(): Visitor {
  return {
    // An arrow keeps `this` only if the word comes after the last function inside it, unless it has braces.
    ArrowFunctionExpression({ node }) {
      if (t.isBlockStatement(node.body)) return;
      if (contains(node.body, t.isFunction) && contains(node.body, t.isThisExpression, hasOwnThis))
        node.body = t.blockStatement([t.returnStatement(node.body)]);
    },
    MemberExpression({ node }) {
      if (t.isSequenceExpression(node.property)) node.property = t.parenthesizedExpression(node.property);
    },
    ArrayExpression({ node }) {
      node.elements = node.elements.map((element) => element ?? t.identifier("undefined"));
    },
    // The tokeniser drops the space in `a - -b`.
    "BinaryExpression|UnaryExpression"(path) {
      const node = path.node as t.BinaryExpression | t.UnaryExpression;
      if (node.operator !== "+" && node.operator !== "-") return;
      const key = t.isBinaryExpression(node) ? "right" : "argument";
      const operand = (node as unknown as Record<string, t.Expression>)[key];
      let first: t.Node = operand;
      while (t.isBinaryExpression(first)) first = first.left;
      if ((t.isUnaryExpression(first) || t.isUpdateExpression(first)) && first.operator[0] === node.operator)
        Object.assign(node, { [key]: t.parenthesizedExpression(operand) });
    },
  };
}
