import * as t from "@babel/types";
import { words } from "../words";

/** The syntax that Espruino runs as written. */
const UNDERSTOOD = new Set(
  words(`File Program Directive DirectiveLiteral BlockStatement EmptyStatement ExpressionStatement IfStatement
  ForStatement ForInStatement ForOfStatement WhileStatement DoWhileStatement SwitchStatement SwitchCase
  BreakStatement ContinueStatement ReturnStatement ThrowStatement TryStatement CatchClause VariableDeclaration
  VariableDeclarator FunctionDeclaration FunctionExpression ArrowFunctionExpression Identifier ThisExpression
  StringLiteral NumericLiteral BooleanLiteral NullLiteral RegExpLiteral ArrayExpression ObjectExpression
  ObjectProperty ObjectMethod MemberExpression CallExpression NewExpression UnaryExpression UpdateExpression
  BinaryExpression LogicalExpression AssignmentExpression ConditionalExpression SequenceExpression
  ParenthesizedExpression`),
);

/** The tokeniser writes a string's length in two bytes. */
const LONGEST_STRING = 0xffff;

function faultOf(node: t.Node): string | undefined {
  const isUnderstood =
    UNDERSTOOD.has(node.type) &&
    !(t.isFunction(node) && (node.async || node.generator)) &&
    !(t.isObjectMember(node) && node.computed) &&
    !("operator" in node && /^(\*\*=?|(\|\||&&|\?\?)=)$/.test(node.operator));
  if (!isUnderstood)
    return `The board cannot run this ${node.type}, and the build could not rewrite it. Write it another way.`;
  if (t.isStringLiteral(node) && node.value.length > LONGEST_STRING)
    return `A string literal holds at most ${LONGEST_STRING} bytes on the board. Keep its parts in an array.`;
  if (
    t.isObjectMethod(node) &&
    node.kind !== "method" &&
    !(t.isIdentifier(node.key) && t.isValidIdentifier(node.key.name))
  )
    return "An accessor in an object literal needs a plain name that is no keyword. Rename it, or use a class.";
}

/** Whatever the board could not run in the finished script, by its offset in the minified code. */
export function findFaults(ast: t.File): { offset: number; message: string }[] {
  const faults: { offset: number; message: string }[] = [];
  t.traverseFast(ast, (node) => {
    const message = faultOf(node);
    if (message) faults.push({ offset: node.start ?? 0, message });
  });
  return faults;
}
