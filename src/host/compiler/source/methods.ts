import { type NodePath, type PluginObj, template } from "@babel/core";
import * as t from "@babel/types";
import { contains, globalName, isAssigned, memberName, once, staticName } from "../syntax";
import type { ModuleContext } from "./context";
import { GETTER_STATICS, SUPPLIED_METHODS } from "./library";

type Arguments = t.CallExpression["arguments"];

interface Correction {
  helper: string;
  /** True of the values whose method is faulty. */
  test(value: t.Expression, again: () => t.Expression): t.Expression;
  /** Whether these arguments can bring out the fault. */
  needed(args: Arguments): boolean;
}

/** The firmware finds a built-in method on a value, but not on its prototype. */
const SAMPLE_VALUES = new Map<string | undefined, () => t.Expression>([
  ["Array.prototype", () => t.arrayExpression()],
  ["Object.prototype", () => t.objectExpression([])],
  ["String.prototype", () => t.stringLiteral("")],
  ["Function.prototype", () => t.identifier("Object")],
]);

const { ast: expression } = template.expression;
const isString: Correction["test"] = (value) => expression`typeof ${value} === "string"`;
const isPromise: Correction["test"] = (value) => expression`${value} instanceof Promise`;
const always = (): boolean => true;

const isPlainText = (node?: t.Node): boolean => t.isStringLiteral(node) && !node.value.includes("$");
/** The firmware also finds the start of a longer needle at the very end of a text. */
const isSafeNeedle = (node?: t.Node): boolean =>
  t.isRegExpLiteral(node) || t.isNumericLiteral(node) || (t.isStringLiteral(node) && node.value.length === 1);

/** The firmware's `split` also finds a separator that overlaps the one before. */
const isSafeSeparator = (node?: t.Node): boolean =>
  t.isStringLiteral(node) && !node.value.includes(node.value[0], 1);
const paddingNeeded = ([, padding]: Arguments): boolean =>
  !!padding && !(t.isStringLiteral(padding) && padding.value);

const mayBeUndefined = (node: t.Node): boolean => !t.isArrayExpression(node) && !t.isLiteral(node);

const replaceNeeded = ([pattern, value]: Arguments): boolean =>
  !isSafeNeedle(pattern) || !(isPlainText(value) || (t.isRegExpLiteral(pattern) && t.isFunction(value)));

const CORRECTIONS = new Map<string, Correction>(
  Object.entries({
    split: {
      helper: "strings.split",
      test: isString,
      needed: (args) => args.length > 1 || !isSafeSeparator(args[0]),
    },
    indexOf: { helper: "strings.indexOf", test: isString, needed: ([needle]) => !isSafeNeedle(needle) },
    includes: { helper: "strings.includes", test: isString, needed: ([needle]) => !isSafeNeedle(needle) },
    replace: { helper: "strings.replace", test: isString, needed: replaceNeeded },
    replaceAll: { helper: "strings.replaceAll", test: isString, needed: replaceNeeded },
    match: {
      helper: "strings.match",
      test: isString,
      needed: ([pattern]) =>
        !isSafeNeedle(pattern) || (t.isRegExpLiteral(pattern) && pattern.flags.includes("g")),
    },
    padStart: { helper: "strings.padStart", test: isString, needed: paddingNeeded },
    padEnd: { helper: "strings.padEnd", test: isString, needed: paddingNeeded },
    concat: {
      helper: "arrays.concat",
      test: (value) => expression`Array.isArray(${value})`,
      needed: (args) => args.some(mayBeUndefined),
    },
    sort: {
      helper: "arrays.sort",
      test: (value, again) => expression`Array.isArray(${value}) || ${again()}.subarray`,
      needed: always,
    },
    toFixed: {
      helper: "numbers.toFixed",
      test: (value) => expression`typeof ${value} === "number"`,
      needed: always,
    },
    toISOString: {
      helper: "dates.toISOString",
      test: (value) => expression`${value} instanceof Date`,
      needed: always,
    },
    then: { helper: "promises.promiseThen", test: isPromise, needed: always },
    catch: { helper: "promises.promiseCatch", test: isPromise, needed: always },
  } satisfies Record<string, Correction>),
);

const hasObjectGetter = (program: t.Node): boolean =>
  contains(program, (node) => t.isObjectMethod(node, { kind: "get" }));

/**
 * Supplies missing methods and corrects faulty ones where they are called. No prototype is changed, so
 * a polyfill costs nothing unless the code that calls it is in the app.
 */
export function methods(context: ModuleContext): PluginObj {
  const done = new WeakSet<t.Node>();
  let hasGetters: boolean | undefined;

  function choose(
    path: NodePath<t.MemberExpression>,
    name: string,
    args?: Arguments,
  ): t.Expression[] | undefined {
    const supplied = SUPPLIED_METHODS.get(name);
    const correction = CORRECTIONS.get(name);
    // An array's `keys`, `values` and `entries` take no argument.
    if (supplied && args?.length && /^(keys|values|entries)$/.test(name)) return;
    if (!supplied && (!correction || (args && !correction.needed(args)))) return;
    // Babel's own calls, for spreads and templates, have no place in the source.
    if (name === "concat" && !path.node.property.loc) return;
    const [first, again] = once(path.scope, path.node.object);
    const own = (object: t.Expression): t.Expression => {
      const node = t.memberExpression(object, t.identifier(name));
      done.add(node);
      return node;
    };
    if (supplied) return [t.logicalExpression("||", own(first), context.helper(supplied)), again()];
    const test = correction!.test(first, again);
    return [t.conditionalExpression(test, context.helper(correction!.helper), own(again())), again()];
  }

  return {
    visitor: {
      CallExpression(path) {
        const name = staticName(path.get("callee"));
        const forGetters = !context.isSdk && GETTER_STATICS.get(name ?? "");
        if (forGetters && (hasGetters ??= hasObjectGetter(path.scope.getProgramParent().block)))
          path.node.callee = context.helper(forGetters);
        if (name !== "Math.pow") return;
        // The firmware works out most powers by logarithms, so that 2 ** 31 is not a whole number.
        const { confident, value } = path.evaluate();
        if (confident) path.replaceWith(t.valueToNode(value));
        else if (!context.isSdk && !t.isNumericLiteral(path.node.arguments[1], { value: 2 }))
          path.node.callee = context.helper("numbers.pow");
      },
      MemberExpression(path) {
        const sample = !isAssigned(path) && SAMPLE_VALUES.get(staticName(path.get("object")));
        if (sample) path.node.object = sample();
        // The SDK keeps to the methods that the firmware has, and knows their faults.
        const name = !context.isSdk && memberName(path.node);
        if (!name || done.has(path.node) || t.isSuper(path.node.object) || globalName(path.get("object")))
          return;
        if (path.key === "callee" && t.isCallExpression(path.parent)) {
          const call = path.parent;
          const [method, self] = choose(path, name, call.arguments) ?? [];
          if (!method) return;
          call.arguments.unshift(self);
          path.replaceWith(t.memberExpression(method, t.identifier("call")));
        } else if (path.key === "object" && /^(call|apply|bind)$/.test(memberName(path.parent) ?? "")) {
          const [method] = choose(path, name) ?? [];
          if (method) path.replaceWith(method);
        }
      },
    },
  };
}
