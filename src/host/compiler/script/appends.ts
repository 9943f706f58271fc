import type { Binding, NodePath, Visitor } from "@babel/traverse";
import * as t from "@babel/types";
import { contains, declareVar, memberName } from "../syntax";
import type { ShortNames } from "./short-names";

/** Calls that run none of the program's own code. */
const HARMLESS =
  /^(substr|substring|slice|charAt|charCodeAt|fromCharCode|indexOf|join|min|max|floor|toString)$/;

const runsOwnCode = (node: t.Node): boolean =>
  (t.isCallExpression(node) || t.isNewExpression(node)) && !HARMLESS.test(memberName(node.callee) ?? "");

/** Whether working out `value` can change the variable. */
function mayChange(value: NodePath, binding: Binding): boolean {
  const writes = binding.constantViolations;
  if (writes.some((write) => write.isDescendant(value) || write === value)) return true;
  const home = binding.scope.getFunctionParent();
  return (
    writes.some((write) => write.scope.getFunctionParent() !== home) &&
    contains(value.node, runsOwnCode, t.isFunction)
  );
}

/** Stands for a member whose name is computed. */
const ANY_NAME = "[]";

function appendedMembers(ast: t.File): Set<string> {
  const names = new Set<string>();
  t.traverseFast(ast, (node) => {
    if (t.isAssignmentExpression(node, { operator: "+=" }) && t.isMemberExpression(node.left))
      names.add(memberName(node.left) ?? ANY_NAME);
  });
  return names;
}

/**
 * `+=` lengthens a string in place if only one variable holds it, even while `text + more()` is waiting to
 * use the old value. A second variable makes the firmware copy it. This also rewrites `x += f()`, whose
 * variable the firmware reads only after the call.
 */
export function appendRepairs(ast: t.File, names: ShortNames, edits: (() => void)[]): Visitor {
  const members = appendedMembers(ast);
  const isAppend = (node: t.Node): boolean => t.isAssignmentExpression(node, { operator: "+=" });

  function mayBeAppendedTo(left: t.Node, right: NodePath): boolean {
    if (t.isMemberExpression(left))
      return (
        members.has(memberName(left) ?? ANY_NAME) &&
        contains(right.node, (node) => runsOwnCode(node) || isAppend(node), t.isFunction)
      );
    const binding = t.isIdentifier(left) && right.scope.getBinding(left.name);
    return (
      !!binding && binding.constantViolations.some(({ node }) => isAppend(node)) && mayChange(right, binding)
    );
  }

  /** Gives `value` to a new variable of the function that `path` is in. */
  function held(path: NodePath, value: t.Expression): t.Expression {
    const holder = names.variable();
    const owner = path.getFunctionParent()?.node;
    if (owner && !t.isBlockStatement(owner.body))
      owner.body = t.blockStatement([t.returnStatement(owner.body)]);
    ((owner?.body as t.BlockStatement) ?? ast.program).body.unshift(declareVar(holder));
    return t.assignmentExpression("=", t.cloneNode(holder), value);
  }

  return {
    BinaryExpression(path) {
      const { node } = path;
      if (node.operator === "+" && mayBeAppendedTo(node.left, path.get("right")))
        edits.push(() => (node.left = held(path, node.left as t.Expression)));
    },
    AssignmentExpression(path) {
      const { node } = path;
      const binding =
        node.operator !== "=" && t.isIdentifier(node.left) && path.scope.getBinding(node.left.name);
      if (!binding || !mayChange(path.get("right"), binding)) return;
      edits.push(() => {
        const before = t.cloneNode(node.left as t.Identifier);
        const left = isAppend(node) ? held(path, before) : before;
        node.right = t.binaryExpression(node.operator.slice(0, -1) as "+", left, node.right);
        node.operator = "=";
      });
    },
  };
}
