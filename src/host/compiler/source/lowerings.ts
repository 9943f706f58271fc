import type { BabelFile, PluginItem, PluginObj } from "@babel/core";
import * as t from "@babel/types";
import { HELPER_PREFIX, type ModuleContext } from "./context";

/** One of Babel's `@babel/plugin-transform-…` packages. */
export function babelPlugin(name: string, options: object = {}): PluginItem {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- these packages have no types
  return [require(`@babel/plugin-transform-${name}`).default, options];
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
};

/** Babel's helpers need symbols and more, so each has a small counterpart in polyfills/syntax.ts. */
const HELPERS: Record<string, string> = {
  classPrivateFieldLooseBase: "same",
  classPrivateFieldLooseKey: "privateKey",
  construct: "construct",
  extends: "assign",
  objectDestructuringEmpty: "same",
  objectWithoutPropertiesLoose: "omit",
  readOnlyError: "assignConstant",
  slicedToArray: "same",
  taggedTemplateLiteral: "templateStrings",
  toArray: "toArray",
  toConsumableArray: "toArray",
  toPropertyKey: "toKey",
};

function ownHelpers(context: ModuleContext): PluginObj {
  return {
    pre(file: BabelFile) {
      (file as unknown as Map<string, unknown>).set("helperGenerator", (name: string) => {
        if (!HELPERS[name]) context.refuse(file.path, `This file needs "${name}", which the board lacks.`);
        return context.helper("syntax", HELPERS[name] ?? "same");
      });
    },
    visitor: {
      Program: {
        exit(program) {
          program.traverse({
            CallExpression(path) {
              const { callee, arguments: args } = path.node;
              if (t.isIdentifier(callee, { name: `${HELPER_PREFIX}same` })) path.replaceWith(args[0]);
            },
          });
        },
      },
    },
  };
}

/** The syntax that Babel's own plugins can lower for Espruino. */
export function lowerings(context: ModuleContext): PluginItem[][] {
  return [
    [
      ...["class-static-block", "class-properties", "private-methods", "private-property-in-object"],
      ...[
        "logical-assignment-operators",
        "optional-chaining",
        "exponentiation-operator",
        "object-rest-spread",
      ],
      ...["parameters", "destructuring", "spread", "computed-properties"],
      ...["block-scoped-functions", "block-scoping"],
    ]
      .map((name) => babelPlugin(name))
      // `+` is quicker than concat(), but turns a Date into a number.
      .concat([babelPlugin("template-literals", { loose: context.isSdk }), ownHelpers(context)]),
  ];
}
