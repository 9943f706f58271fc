import * as t from "@babel/types";
import type { Binding, Site, Visitor } from "./scopes";

// Espruino creates a name when its declaration runs. Before that, reading it throws, and writing it
// changes an outer variable of the same name.

/** Whether `declarator` has run whenever `use` is reached. */
function runsBefore(declarator: Site, use: Site): boolean {
  const declaration = declarator.parent!;
  const { home } = declarator.scope;
  // A declaration covers the rest of its list of statements. In a loop's head it also covers the loop.
  const inHead = declaration.key === "init" || declaration.key === "left";
  const statement = inHead ? declaration.parent! : declaration;
  for (let step: Site | undefined = use; step; step = step.parent) {
    // A function's own function declarations move to its top, so they may run at any time.
    if (step.node.type === "FunctionDeclaration" && step.scope.parent === home && home.parent) return false;
    // The name exists before its initial value is worked out.
    if (step.parent === declaration) return step.index! >= declarator.index!;
    if (step === statement) return true;
    if (statement.index !== undefined && step.parent === statement.parent && step.key === statement.key)
      return step.index! > statement.index;
  }
  return false;
}

function needsHoisting({ declaration, reads, writes }: Binding): boolean {
  const isDeclarator = ({ node }: Site): boolean => node.type === "VariableDeclarator";
  const declarators = [declaration, ...writes.filter(isDeclarator)];
  const uses = [...reads, ...writes.filter((site) => !isDeclarator(site))];
  return uses.some((use) => !declarators.some((declarator) => runsBefore(declarator, use)));
}

/** Moves function declarations to the top of their block, and declares early each `var` that may be used early. */
export function hoisting(edits: (() => void)[]): Visitor {
  function hoist({ node, scope }: Site<t.BlockStatement | t.Program>): void {
    const early = [...scope.bindings.values()]
      .filter((binding) => binding.kind === "var" && needsHoisting(binding))
      .map(({ name }) => t.variableDeclarator(t.identifier(name)));
    edits.push(() => {
      node.body = [
        ...(early.length ? [t.variableDeclaration("var", early)] : []),
        ...node.body.filter((statement) => t.isFunctionDeclaration(statement)),
        ...node.body.filter((statement) => !t.isFunctionDeclaration(statement)),
      ];
    });
  }
  return { Program: hoist, BlockStatement: hoist };
}
