import { basename } from "node:path";
import type { NodePath, PluginObj } from "@babel/core";
import * as t from "@babel/types";
import { declaredValue, memberName } from "../syntax";
import type { ModuleContext } from "./context";

/** Methods that call their argument before they return. */
const CALLS_BACK = /^(forEach|map|flatMap|filter|reduce|reduceRight|some|every|find\w*|sort)$/;

function methodOfThis(path: NodePath, name: string): t.Node | null | undefined {
  const owner = path.findParent((it) => it.isClassBody() || it.isObjectExpression())?.node;
  const members = t.isClassBody(owner) ? owner.body : ((owner as t.ObjectExpression)?.properties ?? []);
  const found = (members as t.Node[]).find((it) => "key" in it && t.isIdentifier(it.key, { name }));
  return found && "value" in found ? (found.value as t.Node) : found;
}

/** The function that an expression plainly stands for, and the name by which it does. */
function functionOf(path: NodePath): [t.Function, string | undefined] | undefined {
  const isOwnMethod = path.isMemberExpression() && t.isThisExpression(path.node.object);
  const name = path.isIdentifier() ? path.node.name : isOwnMethod ? memberName(path.node) : undefined;
  const node = !name ? path.node : isOwnMethod ? methodOfThis(path, name) : declaredValue(path);
  return t.isFunction(node) ? [node, name] : undefined;
}

/**
 * Has each function that can be seen to call itself check the stack first. When the firmware finds it full,
 * it skips every `catch`, and loses for good the memory that the error's trace did not fit in.
 */
export function recursionGuards(context: ModuleContext): PluginObj {
  const callees = new Map<t.Function, t.Function[]>();
  const names = new Map<t.Function, string>();

  function callsItself(start: t.Function): boolean {
    const reached = new Set(callees.get(start));
    for (const callee of reached) for (const next of callees.get(callee) ?? []) reached.add(next);
    return reached.has(start);
  }

  return {
    visitor: {
      CallExpression(path) {
        const caller = path.getFunctionParent()?.node;
        if (!caller) return;
        const callsBack = CALLS_BACK.test(memberName(path.node.callee) ?? "");
        for (const target of [path.get("callee"), ...(callsBack ? path.get("arguments") : [])]) {
          const [callee, name] = functionOf(target) ?? [];
          if (!callee) continue;
          if (!callees.get(caller)?.push(callee)) callees.set(caller, [callee]);
          if (name) names.set(callee, name);
        }
      },
    },
    post() {
      for (const [node, name] of names) {
        // So few calls of an async function fit on the stack that none can be spared.
        if (node.async || node.generator || !callsItself(node)) continue;
        if (!t.isBlockStatement(node.body)) node.body = t.blockStatement([t.returnStatement(node.body)]);
        const place = t.stringLiteral(`${name} (${basename(context.file)}:${node.loc!.start.line})`);
        node.body.body.unshift(t.expressionStatement(context.call("stack.checkStack", place)));
      }
    },
  };
}
