import { template } from "@babel/core";
import traverse, { type NodePath } from "@babel/traverse";
import * as t from "@babel/types";
import { assign, declareVar, member } from "../syntax";
import type { ShortNames } from "./short-names";

// Espruino's own classes misread `super`, members named like keywords, and any class in skipped code.
// Functions with prototypes take the same RAM and have none of those faults.

/** Espruino looks for a static member on the class alone, so the parent's are copied. */
const inheritFunction = template.statement(
  `function NAME(c, p) {
  c.prototype = Object.create(p.prototype);
  c.prototype.constructor = c;
  Object.keys(p).forEach((k) => { if (k !== "prototype") c[k] = p[k]; });
}`,
  { placeholderPattern: /^NAME$/ },
);

function replaceSuper(method: NodePath<t.ClassMethod>, parent: t.Identifier): void {
  const home = (): t.Expression =>
    method.node.static ? t.cloneNode(parent) : member(t.cloneNode(parent), "prototype");
  method.traverse({
    Class: (inner) => void inner.skip(),
    Super(path) {
      const callee = path.key === "callee" ? path : path.parentPath;
      const call = callee.key === "callee" ? (callee.parent as t.CallExpression) : undefined;
      path.replaceWith(callee === path ? t.cloneNode(parent) : home());
      if (!call) return;
      const [first] = call.arguments;
      call.callee = member(call.callee as t.Expression, t.isSpreadElement(first) ? "apply" : "call");
      call.arguments = [
        t.thisExpression(),
        ...(t.isSpreadElement(first) ? [first.argument] : call.arguments),
      ];
    },
  });
}

function defineMembers(methods: t.ClassMethod[], self: t.Identifier): t.Statement[] {
  const statements: t.Statement[] = [];
  const accessors = new Map<unknown, t.ObjectExpression>();
  for (const method of methods) {
    const { key, kind, computed } = method;
    const owner = method.static ? t.cloneNode(self) : member(t.cloneNode(self), "prototype");
    const value = t.inherits(
      t.functionExpression(null, method.params as t.Identifier[], method.body),
      method,
    );
    const isName = !computed && t.isIdentifier(key);
    if (kind === "method") {
      statements.push(assign(t.memberExpression(owner, key, !isName), value));
      continue;
    }
    const name = isName ? t.stringLiteral(key.name) : key;
    const identity = t.isStringLiteral(name) ? `${method.static} ${name.value}` : name;
    if (!accessors.has(identity)) {
      const descriptor = t.objectExpression([
        t.objectProperty(t.identifier("configurable"), t.booleanLiteral(true)),
      ]);
      accessors.set(identity, descriptor);
      const define = member(t.identifier("Object"), "defineProperty");
      statements.push(t.expressionStatement(t.callExpression(define, [owner, name, descriptor])));
    }
    accessors.get(identity)!.properties.push(t.objectProperty(t.identifier(kind), value));
  }
  return statements;
}

/** Rewrites every class as a function and its prototype. */
export function lowerClasses(ast: t.File, names: ShortNames): void {
  let inherit: t.Identifier | undefined;

  function statementsFor(path: NodePath<t.Class>, self: t.Identifier, parent?: t.Identifier): t.Statement[] {
    const members = path.get("body").get("body") as NodePath<t.ClassMethod>[];
    if (parent) members.forEach((method) => replaceSuper(method, parent));
    const methods = members.map(({ node }) => node);
    const constructor = methods.find(({ kind }) => kind === "constructor");
    const passOn = parent ? [template.statement.ast`${t.cloneNode(parent)}.apply(this, arguments)`] : [];
    const params = (constructor?.params ?? []) as t.Identifier[];
    const statements: t.Statement[] = [
      declareVar(
        t.cloneNode(self),
        t.functionExpression(null, params, constructor?.body ?? t.blockStatement(passOn)),
      ),
    ];
    if (parent) {
      inherit ??= names.variable();
      statements.push(
        t.expressionStatement(
          t.callExpression(
            t.cloneNode(inherit),
            [self, parent].map((id) => t.cloneNode(id)),
          ),
        ),
      );
    }
    return [
      ...statements,
      ...defineMembers(
        methods.filter((method) => method !== constructor),
        self,
      ),
    ];
  }

  traverse(ast, {
    Class: {
      exit(path) {
        const { id, superClass } = path.node;
        const declaration = path.parentPath.parentPath;
        const isSoleValue =
          !id &&
          declaration?.isVariableDeclaration() &&
          declaration.inList &&
          declaration.node.declarations.length === 1;
        const statement = path.isClassDeclaration() ? path : isSoleValue ? declaration : undefined;
        // Each turn of a loop makes a class of its own, which needs a scope of its own.
        const inLoop = path.findParent((it) => it.isLoop() || it.isFunction())?.isLoop();
        const name =
          id ?? (isSoleValue ? ((path.parent as t.VariableDeclarator).id as t.Identifier) : undefined);
        if (
          statement &&
          name &&
          !inLoop &&
          !statement.parentPath!.isSwitchCase() &&
          (!superClass || t.isIdentifier(superClass)) &&
          (statement.parentPath!.isProgram() || statement.parentPath!.parentPath!.isFunction())
        ) {
          statement.replaceWithMultiple(statementsFor(path, name, superClass ?? undefined));
          return;
        }
        const self = id ?? names.variable();
        const parent = superClass ? names.variable() : undefined;
        const body = t.blockStatement([
          ...statementsFor(path, self, parent),
          t.returnStatement(t.cloneNode(self)),
        ]);
        const value = t.callExpression(
          t.arrowFunctionExpression(parent ? [parent] : [], body),
          superClass ? [superClass] : [],
        );
        path.replaceWith(
          path.isClassDeclaration()
            ? t.variableDeclaration("let", [t.variableDeclarator(t.cloneNode(self), value)])
            : value,
        );
      },
    },
  });
  if (inherit) ast.program.body.unshift(inheritFunction({ NAME: inherit }));
}
