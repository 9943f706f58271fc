import * as t from "@babel/types";
import type { Binding, Site } from "./scopes";

const isNumber = (node?: t.Node | null): node is t.Expression =>
  t.isNumericLiteral(t.isUnaryExpression(node, { operator: "-" }) ? node.argument : node);

function isConstant({ declaration: { node, parent }, reads, writes }: Binding): boolean {
  return (
    t.isVariableDeclarator(node) &&
    t.isProgram(parent!.parent!.node) &&
    isNumber(node.init) &&
    !writes.length &&
    reads.every((read) => read.node.start! > node.start!)
  );
}

/**
 * Writes each global number out where it is used. The minifier keeps those that save text, but a global takes
 * RAM, and lengthens the search for every other.
 */
export function inlineNumbers({ node: program, scope }: Site<t.Program>): void {
  for (const { name, declaration, reads } of [...scope.bindings.values()].filter(isConstant)) {
    const { init } = declaration.node as t.VariableDeclarator;
    for (const { node } of reads) Object.assign(node, t.cloneNode(init!, true, true), { loc: node.loc });
    const list = declaration.parent!.node as t.VariableDeclaration;
    list.declarations = list.declarations.filter((each) => each !== declaration.node);
    if (!list.declarations.length) program.body = program.body.filter((each) => each !== list);
    scope.bindings.delete(name);
  }
}
