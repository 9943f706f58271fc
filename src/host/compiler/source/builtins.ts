import { type NodePath, type PluginObj, template } from "@babel/core";
import * as t from "@babel/types";
import { contains, declaredValue, globalName, isAssigned, member, staticName } from "../syntax";
import type { ModuleContext } from "./context";
import { evidentClass, isTypedArray } from "./evident-types";
import {
  CORRECTED_GLOBALS,
  CORRECTED_STATICS,
  STATIC_ALIASES,
  SUPPLIED_GLOBALS,
  SUPPLIED_STATICS,
  TAKES_ITERABLE,
  TIMER_FUNCTIONS,
} from "./library";

/** The key that stands for `Symbol.iterator`. */
const ITERATOR_KEY = "$it";

const isError = (name?: string): boolean => /^(Type|Syntax|Reference)?Error$/.test(name ?? "");

const returnsValue = (node?: t.Node | null): boolean =>
  t.isFunction(node) && contains(node.body, (it) => t.isReturnStatement(it) && !!it.argument, t.isFunction);

/** Whether these may be two dates or two typed arrays, which the firmware compares by value. */
function mayBeLookalikes(...sides: NodePath[]): boolean {
  const isPrimitive = (side: NodePath): boolean => side.isLiteral() || globalName(side) === "undefined";
  const classes = sides.map(evidentClass);
  return !sides.some(isPrimitive) && classes.some((name) => name === "Date" || isTypedArray(name));
}

function replaceReference(path: NodePath, helper: t.Identifier): void {
  if (t.isObjectProperty(path.parent)) path.parent.shorthand = false;
  path.replaceWith(t.inherits(helper, path.node));
}

/** Points globals and their static members at the polyfills that supply or correct them. */
export function builtins(context: ModuleContext): PluginObj {
  const corrects = !context.isSdk;

  function helperForGlobal(path: NodePath, name: string): string | undefined {
    if (!corrects) return SUPPLIED_GLOBALS.get(name);
    if (name === "Map" || name === "Set") context.needs.add("iterators");
    if (
      name === "Number" &&
      (path.listKey === "arguments" || (path.key === "callee" && t.isCallExpression(path.parent)))
    )
      return "numbers.toNumber";
    if (TIMER_FUNCTIONS.has(name)) {
      if (!name.startsWith("set")) context.needs.add("timerHandles");
      const isIdUnused =
        path.key === "callee" &&
        name.startsWith("set") &&
        path.parentPath!.parentPath!.isExpressionStatement();
      return context.has("timerHandles") && !isIdUnused ? TIMER_FUNCTIONS.get(name) : undefined;
    }
    return SUPPLIED_GLOBALS.get(name) ?? CORRECTED_GLOBALS.get(name);
  }

  function correctDate(args: t.CallExpression["arguments"]): void {
    if (!args.length) args.push(context.call("dates.now"));
    else if (isSingle(args)) args[0] = context.call("dates.timeOf", args[0]);
    // The firmware's default day is the last of the month before.
    else if (args.length === 2 && args.every((it) => t.isExpression(it))) args.push(t.numericLiteral(1));
  }

  return {
    visitor: {
      Identifier(path) {
        const name = path.isReferencedIdentifier() && globalName(path);
        if (!name) return;
        if (path.key === "superClass" && isError(name)) {
          path.replaceWith(
            t.addComment(
              context.call("errors.extendable", path.node, t.stringLiteral(name)),
              "leading",
              "#__PURE__",
            ),
          );
          return;
        }
        const helper = helperForGlobal(path, name);
        if (helper) replaceReference(path, context.helper(helper));
      },
      MemberExpression(path) {
        const name = staticName(path);
        if (!name || isAssigned(path)) return;
        if (name === "Symbol.iterator") {
          if (corrects) context.needs.add("iterators");
          path.replaceWith(t.stringLiteral(ITERATOR_KEY));
        } else if (STATIC_ALIASES.has(name)) {
          path.replaceWith(template.expression.ast(STATIC_ALIASES.get(name)!));
        } else {
          const helper = SUPPLIED_STATICS.get(name) ?? (corrects ? CORRECTED_STATICS.get(name) : undefined);
          const isPlainCall = path.key === "callee" && isSingle((path.parent as t.CallExpression).arguments);
          // Most JSON calls have no replacer or reviver, and need not carry the code for one.
          if (helper)
            replaceReference(path, context.helper(isPlainCall ? helper.replace(/With$/, "") : helper));
        }
      },
      "CallExpression|NewExpression"(call) {
        const path = call as NodePath<t.CallExpression>;
        const { callee, arguments: args } = path.node;
        // The firmware's `new` gives whatever the function returns, even a number.
        if (corrects && call.isNewExpression() && returnsValue(declaredValue(path.get("callee")))) {
          const list = t.arrayExpression(args as t.Expression[]);
          return void path.replaceWith(context.call("syntax.construct", callee as t.Expression, list));
        }
        const name = staticName(path.get("callee")) ?? globalName(path.get("callee"));
        if (!name) return;
        if (
          context.has("iterators") &&
          TAKES_ITERABLE.has(name) &&
          t.isExpression(args[0]) &&
          !t.isArrayExpression(args[0])
        )
          args[0] = context.call("iteration.listed", args[0]);
        if (name === "RangeError" && path.isCallExpression())
          path.replaceWith(t.newExpression(callee as t.Expression, args));
        if (corrects && name === "Promise") path.replaceWith(context.call("promises.newPromise", ...args));
        if (corrects && name === "Date" && path.isNewExpression()) correctDate(args);
        if (corrects && isError(name) && !args.length) args.push(t.stringLiteral(""));
        // The firmware's constructors take no options.
        if (isError(name) && t.isExpression(args[1]))
          path.replaceWith(
            t.callExpression(member(t.identifier("Object"), "assign"), [path.node, ...args.splice(1)]),
          );
      },
      UnaryExpression(path) {
        if (corrects && path.node.operator === "+" && !t.isNumericLiteral(path.node.argument))
          path.replaceWith(context.call("numbers.toNumber", path.node.argument));
      },
      BinaryExpression(path) {
        if (!corrects) return;
        const { operator, left, right } = path.node as t.BinaryExpression & { left: t.Expression };
        if (operator === "instanceof" && globalName(path.get("right")) === "Error") {
          path.replaceWith(context.call("errors.isError", left));
        } else if (/^[=!]==?$/.test(operator) && mayBeLookalikes(path.get("left"), path.get("right"))) {
          const isSame = context.call("objects.isSame", left, right);
          path.replaceWith(operator[0] === "!" ? t.unaryExpression("!", isSame) : isSame);
        }
      },
    },
  };
}

const isSingle = (args: t.Node[]): boolean => args.length === 1 && t.isExpression(args[0]);
