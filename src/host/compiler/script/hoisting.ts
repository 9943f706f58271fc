import type { Binding, NodePath, Visitor } from "@babel/traverse";
import * as t from "@babel/types";

// Espruino creates a name when its declaration runs. Before that, reading it throws, and writing it
// changes an outer variable of the same name.

/** Whether `declarator` has run whenever `use` is reached. */
function runsBefore(declarator: NodePath, use: NodePath): boolean {
  const declaration = declarator.parentPath!;
  const holder = declaration.parentPath!;
  // A declaration covers the rest of its list of statements. In a loop's head it also covers the loop.
  const inHead = declaration.key === "init" || declaration.key === "left";
  const statement = inHead ? holder : declaration;
  for (let step: NodePath | null = use; step; step = step.parentPath) {
    // Function declarations move to the top, so they may run at any time.
    if (step.isFunctionDeclaration() && step.scope.parent === declarator.scope.getFunctionParent())
      return false;
    if (step.parent === declaration.node) {
      if (step.node !== declarator.node) return (step.key as number) > (declarator.key as number);
      // The name exists before its initial value is worked out.
      return true;
    }
    if (step.node === statement.node) return true;
    if (statement.inList && step.container === statement.container)
      return (step.key as number) > (statement.key as number);
  }
  return false;
}

function needsHoisting(binding: Binding): boolean {
  const sites = [binding.path, ...binding.constantViolations];
  const declarators = sites.filter((site) => site.isVariableDeclarator());
  const uses = [...binding.referencePaths, ...sites.filter((site) => !site.isVariableDeclarator())];
  return uses.some((use) => !declarators.some((declarator) => runsBefore(declarator, use)));
}

/** Moves function declarations to the top of their block, and declares early each `var` that may be used early. */
export function hoisting(edits: (() => void)[]): Visitor {
  return {
    Block(path) {
      const { node } = path as NodePath<t.BlockStatement | t.Program>;
      const ownsVariables = path.isProgram() || path.parentPath!.isFunction();
      const early = Object.values(ownsVariables ? path.scope.bindings : {})
        .filter((binding) => binding.kind === "var" && needsHoisting(binding))
        .map((binding) => t.variableDeclarator(t.identifier(binding.identifier.name)));
      edits.push(() => {
        node.body = [
          ...(early.length ? [t.variableDeclaration("var", early)] : []),
          ...node.body.filter((statement) => t.isFunctionDeclaration(statement)),
          ...node.body.filter((statement) => !t.isFunctionDeclaration(statement)),
        ];
      });
    },
  };
}
