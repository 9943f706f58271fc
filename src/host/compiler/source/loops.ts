import * as t from "@babel/types";

/**
 * Rollup drops a loop that changes nothing, though waiting may be its purpose. It keeps one that holds a
 * `debugger`, which the minifier then removes.
 */
export function keepLoops(program: t.Program): void {
  t.traverseFast(program, (node) => {
    if (t.isWhile(node) || t.isForStatement(node))
      node.body = t.blockStatement([t.debuggerStatement(), node.body]);
  });
}
