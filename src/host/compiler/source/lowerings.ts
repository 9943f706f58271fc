import type { BabelFile, PluginItem, PluginObj } from "@babel/core";
import * as t from "@babel/types";
import { memberName } from "../syntax";
import type { ModuleContext } from "./context";

/** One of Babel's `@babel/plugin-transform-…` packages. */
export function babelPlugin(name: string, options: object = {}): PluginItem {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- these packages have no types
  return [require(`@babel/plugin-transform-${name}`).default, options];
}

/** Has Babel's plugins call what `helper` returns in place of Babel's own helpers. */
export function useHelpers(file: BabelFile, helper: (name: string) => t.Identifier): void {
  (file as unknown as Map<string, unknown>).set("helperGenerator", helper);
}

/** What lets Babel write plain code. Each is true of Espruino, or of any program that type-checks. */
export const ASSUMPTIONS: Record<string, boolean> = {
  constantSuper: true,
  ignoreFunctionLength: true,
  noDocumentAll: true,
  objectRestNoSymbols: true,
  privateFieldsAsProperties: true,
  setComputedProperties: true,
  setPublicClassFields: true,
  setSpreadProperties: true,
  skipForOfIteratorClosing: true,
};

/** Stands for a helper that has nothing to do on the board. Its calls give way to their first argument. */
const NO_HELPER = "$espruino$same";

/** Babel's helpers need symbols and more, so each has a small counterpart in src/device/polyfills. */
const HELPERS: Record<string, string> = {
  checkInRHS: NO_HELPER,
  classPrivateFieldLooseBase: NO_HELPER,
  classPrivateFieldLooseKey: "syntax.privateKey",
  construct: "syntax.construct",
  objectDestructuringEmpty: NO_HELPER,
  objectWithoutPropertiesLoose: "syntax.omit",
  readOnlyError: "syntax.assignConstant",
  setFunctionName: NO_HELPER,
  slicedToArray: NO_HELPER,
  taggedTemplateLiteral: "syntax.templateStrings",
  toArray: "syntax.toArray",
  toConsumableArray: "syntax.toArray",
  toPropertyKey: "syntax.toKey",
};

const ITERATOR_HELPERS: Record<string, string> = {
  ...HELPERS,
  createForOfIteratorHelperLoose: "iteration.stepper",
  slicedToArray: "iteration.collect",
  toArray: "iteration.collect",
  toConsumableArray: "iteration.collect",
};

function ownHelpers(context: ModuleContext): PluginObj {
  const helpers = context.has("iterators") ? ITERATOR_HELPERS : HELPERS;
  let hasIdleCalls = false;
  return {
    pre: (file) =>
      useHelpers(file, (name) => {
        if (!helpers[name])
          context.refuse(file.path, `This file needs Babel's ${name}, which the board lacks.`);
        else if (helpers[name] !== NO_HELPER) return context.helper(helpers[name]);
        hasIdleCalls = true;
        return t.identifier(NO_HELPER);
      }),
    visitor: {},
    post(file) {
      if (!hasIdleCalls) return;
      file.path.traverse({
        CallExpression: {
          exit(path) {
            if (t.isIdentifier(path.node.callee, { name: NO_HELPER }))
              path.replaceWith(path.node.arguments[0]);
          },
        },
      });
    },
  };
}

const isArray = (node: t.Node): boolean =>
  t.isArrayExpression(node) ||
  (t.isCallExpression(node) &&
    (/^(split|map|filter|slice)$/.test(memberName(node.callee) ?? "") ||
      (t.isMemberExpression(node.callee) && t.isIdentifier(node.callee.object, { name: "Object" }))));

/** Babel's for-of, but only where the loop may meet an iterator. The firmware's own loop is far quicker. */
function iteratorLoops(): PluginItem {
  const [plugin] = babelPlugin("for-of") as [(...args: unknown[]) => { visitor: Record<string, Visit> }];
  type Visit = (path: { node: t.ForOfStatement }, state: unknown) => void;
  return (...args: unknown[]) => {
    const { ForOfStatement: lower } = plugin(...args).visitor;
    const ForOfStatement: Visit = (path, state) =>
      void (isArray(path.node.right) || lower.call(state, path, state));
    return { visitor: { ForOfStatement } };
  };
}

/** Each of Babel's plugins, with the syntax that calls for it. Most modules need few, and load no others. */
const PLUGINS: [name: string, neededFor: RegExp, options?: object][] = [
  ["class-static-block", /StaticBlock/],
  ["class-properties", /StaticBlock|Class(Private)?Property/],
  ["private-methods", /PrivateName/],
  ["private-property-in-object", /PrivateName/],
  ["logical-assignment-operators", /(\|\||&&|\?\?)=/],
  ["optional-chaining", /Optional/],
  ["exponentiation-operator", /\*\*/],
  ["object-rest-spread", /SpreadElement|RestElement/, { useBuiltIns: true }],
  ["parameters", /Pattern|RestElement/],
  ["destructuring", /(Object|Array)Pattern/, { useBuiltIns: true }],
  ["spread", /SpreadElement/],
  ["computed-properties", /ComputedKey/],
  ["block-scoped-functions", /FunctionDeclaration/],
  ["block-scoping", /./],
];

/** The syntax that Babel's own plugins can lower for Espruino. `syntax` lists what the module contains. */
export function lowerings(context: ModuleContext, syntax: string): PluginItem[] {
  return [
    ownHelpers(context),
    ...PLUGINS.filter(([, neededFor]) => neededFor.test(syntax)).map(([name, , options]) =>
      babelPlugin(name, options),
    ),
    // `+` is quicker than concat(), but turns a Date into a number.
    ...(syntax.includes("TemplateLiteral")
      ? [babelPlugin("template-literals", { loose: context.isSdk })]
      : []),
    ...(context.has("iterators") ? [iteratorLoops()] : []),
  ];
}
