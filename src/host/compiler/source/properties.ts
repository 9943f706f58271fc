import { type NodePath, type PluginObj, template } from "@babel/core";
import * as t from "@babel/types";
import { contains, declaredValue, globalName, isAssigned, memberName, once } from "../syntax";
import type { ModuleContext } from "./context";
import { evidentClass, isTypedArray } from "./evident-types";

/** The methods that the firmware gives to every object, and Node to none. */
const UNIVERSAL = /^(on|emit|clone|addListener|prependListener|removeListener|removeAllListeners)$/;

function isRead(path: NodePath): boolean {
  const { parent, key } = path;
  if (key === "callee" || isAssigned(path)) return false;
  if (key === "object" && /^(call|apply|bind)$/.test(memberName(parent) ?? "")) return false;
  return !t.isUnaryExpression(parent, { operator: "delete" });
}

/** Whether the code asks if the value is there, as in `counts[word] ?? 0` or `if (seen[word])`. */
function testsPresence({ parent, parentPath, key, scope }: NodePath, isCopy = false): boolean {
  if (t.isVariableDeclarator(parent) && t.isIdentifier(parent.id) && !isCopy)
    return !!scope.getBinding(parent.id.name)?.referencePaths.some((use) => testsPresence(use, true));
  // `?.` has been lowered to a test of a temporary.
  if (key === "right" && t.isAssignmentExpression(parent)) return testsPresence(parentPath!, isCopy);
  if (key === "test" || t.isUnaryExpression(parent, { operator: "!" })) return true;
  if (t.isLogicalExpression(parent)) return key === "left";
  return (
    t.isBinaryExpression(parent) &&
    (t.isIdentifier(parent.right, { name: "undefined" }) || t.isNullLiteral(parent.right))
  );
}

function isCounter(path: NodePath): boolean {
  return t.isNumericLiteral(declaredValue(path) ?? path.node) || path.isBinaryExpression();
}

/** Such as `at - 1`, or a search that finds nothing. */
const subtracts = (index: t.Node | null | undefined): boolean =>
  !!index &&
  contains(
    index,
    (node) =>
      ("operator" in node && /^-[-=]?$/.test(node.operator)) ||
      /^(indexOf|lastIndexOf|findIndex|search)$/.test(memberName(node) ?? ""),
    t.isFunction,
  );

/** Whether `list[index]` may be a negative index of a string or a typed array, for which the firmware throws. */
function mayBeNegative(list: NodePath, index: NodePath): boolean {
  if (subtracts(index.node) || subtracts(declaredValue(index))) return true;
  const binding = index.isIdentifier() && index.scope.getBinding(index.node.name);
  const className = evidentClass(list);
  if (!binding || (className !== "String" && !isTypedArray(className))) return false;
  return binding.kind === "param" || binding.constantViolations.some(({ node }) => subtracts(node));
}

/** Whether the module has errors in hand, so that a `.name` in it may be an error's. */
function handlesErrors(program: t.Node): boolean {
  return contains(
    program,
    (node) =>
      (t.isCatchClause(node) && Boolean(node.param)) ||
      memberName(node) === "catch" ||
      (t.isIdentifier(node) && /(^|[a-z$])Error$|^(err|error|reason)$/.test(node.name)),
  );
}

const runsCode = (node: t.Node): boolean =>
  t.isCallExpression(node) ||
  t.isNewExpression(node) ||
  t.isAssignmentExpression(node) ||
  t.isUpdateExpression(node);

/** Corrects how users' code reads and writes properties. */
export function properties(context: ModuleContext): PluginObj {
  const done = new WeakSet<t.Node>();
  let mayReadErrorName: boolean | undefined;

  function hideUniversal(path: NodePath<t.MemberExpression>): void {
    const { node, scope } = path;
    const [key, keyAgain] = node.computed
      ? once(scope, node.property as t.Expression)
      : [node.property, () => t.cloneNode(node.property)];
    const read = t.memberExpression(node.object, key, node.computed);
    const universal = t.memberExpression(t.objectExpression([]), keyAgain(), node.computed);
    done.add(read).add(universal);
    const [first, value] = once(scope, read);
    path.replaceWith(
      template.expression
        .ast`typeof ${first} === "function" && ${value()} === ${universal} ? undefined : ${value()}`,
    );
  }

  /** Rewrites `a.b += c` as `a.b = a.b + c`, naming each part of the target once. */
  function expand(path: NodePath, target: t.MemberExpression, operator: string, value: t.Expression): void {
    const [object, objectAgain] = once(path.scope, target.object);
    const [key, keyAgain] = target.computed
      ? once(path.scope, target.property as t.Expression)
      : [target.property, () => t.cloneNode(target.property)];
    const current = t.memberExpression(objectAgain(), keyAgain(), target.computed);
    const result = t.binaryExpression(operator as "+", current, value);
    path.replaceWith(t.assignmentExpression("=", t.memberExpression(object, key, target.computed), result));
  }

  const isOthersLength = (node: t.Node): node is t.MemberExpression =>
    memberName(node) === "length" && !t.isThisExpression((node as t.MemberExpression).object);

  return {
    visitor: {
      MemberExpression(path) {
        const { node } = path;
        if (done.has(node) || !isRead(path) || t.isSuper(node.object) || globalName(path.get("object")))
          return;
        const name = memberName(node);
        const key = path.get("property");
        if (node.computed && mayBeNegative(path.get("object"), key))
          path.replaceWith(context.call("arrays.itemAt", node.object, key.node as t.Expression));
        else if (name ? UNIVERSAL.test(name) : testsPresence(path) && !isCounter(key)) hideUniversal(path);
        else if (name === "name" && (mayReadErrorName ??= handlesErrors(path.scope.getProgramParent().block)))
          path.replaceWith(context.call("errors.nameOf", node.object));
      },
      BinaryExpression(path) {
        const { operator, left, right } = path.node;
        if (operator !== "in" || (t.isStringLiteral(left) && !UNIVERSAL.test(left.value))) return;
        path.replaceWith(context.call("objects.hasKey", left as t.Expression, right));
      },
      AssignmentExpression(path) {
        const { operator, left, right } = path.node;
        if (!t.isMemberExpression(left) || t.isSuper(left.object)) return;
        if (operator === "=") {
          if (isOthersLength(left)) path.replaceWith(context.call("syntax.setLength", left.object, right));
        }
        // The firmware reads the target only after the right side has run.
        else if (isOthersLength(left) || contains(right, runsCode, t.isFunction))
          expand(path, left, operator.slice(0, -1), right);
      },
      UpdateExpression(path) {
        const { argument, operator, prefix } = path.node;
        if (!isOthersLength(argument)) return;
        expand(path, argument, operator[0], t.numericLiteral(1));
        if (!prefix && !path.parentPath.isExpressionStatement())
          path.replaceWith(t.binaryExpression(operator === "++" ? "-" : "+", path.node, t.numericLiteral(1)));
      },
      // The firmware's loop also lists a class's methods.
      ForInStatement(path) {
        const { left, right, body } = path.node;
        path.replaceWith(t.forOfStatement(left, context.call("syntax.keysIn", right), body));
      },
    },
  };
}
