import type { NodePath, PluginItem, PluginObj } from "@babel/core";
import * as t from "@babel/types";
import { contains, declareVar, member } from "../syntax";
import type { ModuleContext } from "./context";
import { babelPlugin, useHelpers } from "./lowerings";

const isPause = (node: t.Node): boolean => t.isAwaitExpression(node) || t.isYieldExpression(node);

/** Babel's state machines cannot pause inside for-of, so such a loop counts its way through. */
function countThrough(path: NodePath<t.ForOfStatement | t.ForInStatement>, context: ModuleContext): void {
  const { left, right, body } = path.node;
  const items = path.scope.generateUidIdentifier("items");
  const index = path.scope.generateUidIdentifier("index");
  const item = t.memberExpression(t.cloneNode(items), t.cloneNode(index), true);
  const take = t.isVariableDeclaration(left)
    ? declareVar(left.declarations[0].id as t.Identifier, item)
    : t.expressionStatement(t.assignmentExpression("=", left, item));
  path.replaceWith(
    t.forStatement(
      t.variableDeclaration("var", [
        t.variableDeclarator(items, path.isForInStatement() ? context.call("syntax.keysIn", right) : right),
        t.variableDeclarator(index, t.numericLiteral(0)),
      ]),
      t.binaryExpression("<", t.cloneNode(index), member(t.cloneNode(items), "length")),
      t.updateExpression("++", t.cloneNode(index)),
      t.blockStatement([take, body]),
    ),
  );
}

/**
 * Babel leaves `regenerator().m(function () { …; return regenerator().w(machine, name, this, tries); })`.
 * Its declarations move into the original function, which then costs no more RAM than any other.
 */
function unwrap(marked: t.CallExpression, runner: t.Identifier): t.Statement[] {
  const statements = (marked.arguments[0] as t.FunctionExpression).body.body;
  const call = (statements.pop() as t.ReturnStatement).argument as t.CallExpression;
  const machine = call.arguments[0] as t.FunctionExpression;
  const args: t.Expression[] = [t.arrowFunctionExpression(machine.params, machine.body)];
  const tries = call.arguments[3];
  if (t.isArrayExpression(tries)) args.push(tries);
  return [...statements, t.returnStatement(t.callExpression(runner, args))];
}

/** Turns async functions and generators into state machines, which polyfills/coroutine.ts runs. */
export function coroutines(context: ModuleContext): PluginItem[] {
  const runners = new Map<t.Node, t.Identifier>();
  const bodies = new Set<t.Node>();
  const plugin: PluginObj = {
    pre: (file) =>
      useHelpers(file, (name) =>
        name === "regeneratorValues" ? context.helper("iteration.delegate") : t.identifier(name),
      ),
    visitor: {
      Function: {
        enter(path) {
          const { node } = path;
          if (!(node.async || node.generator) || bodies.has(node)) return;
          runners.set(node, context.helper(node.async ? "coroutine.runAsync" : "generator.generate"));
          if (node.generator) context.needs.add("iterators");
          const body = t.isBlockStatement(node.body)
            ? node.body
            : t.blockStatement([t.returnStatement(node.body)]);
          const generator = t.functionExpression(null, [], body, true);
          bodies.add(generator);
          node.async = node.generator = false;
          path.get("body").replaceWith(t.blockStatement([t.returnStatement(generator)]));
          path.get("body").traverse({
            Function: (inner) => void (inner.node === generator || inner.skip()),
            AwaitExpression: (wait) => void wait.replaceWith(t.yieldExpression(wait.node.argument)),
            ForXStatement(loop) {
              if (contains(loop.node, isPause, t.isFunction)) countThrough(loop, context);
            },
            ClassDeclaration(declaration) {
              const value = { ...declaration.node, type: "ClassExpression", id: null } as t.ClassExpression;
              declaration.replaceWith(declareVar(declaration.node.id!, value));
            },
          });
        },
      },
      Program: {
        exit() {
          for (const [node, runner] of runners) {
            const body = (node as t.Function).body as t.BlockStatement;
            const marked = (body.body.pop() as t.ReturnStatement).argument as t.CallExpression;
            body.body.push(...unwrap(marked, runner));
          }
        },
      },
    },
  };
  return [plugin, babelPlugin("regenerator")];
}
