import { readFileSync } from "node:fs";
import { parse } from "@babel/parser";
import traverse, { type NodePath } from "@babel/traverse";
import * as t from "@babel/types";
import { type SourceMapInput, TraceMap } from "@jridgewell/trace-mapping";
import { isSdkFile } from "./origin";
import { tracePlace } from "./source-map";

/** A top-level function that the image holds as text alone. All numbers are offsets in the script. */
export interface ColdFunction {
  /** A tool's handler has none, and its text stands where it stood. */
  name?: string;
  parameters: string[];
  start: number;
  end: number;
  /** Its statements without their braces, or an arrow's expression, and what must precede them. */
  body: { start: number; end: number; opening: string };
  /** Where its name stands in each call. */
  calls: number[];
  /** The branches of `if` that hold a call and have no braces. */
  branches: [start: number, end: number][];
}

export interface Temperatures {
  cold: ColdFunction[];
  /** The globals that functions marked `@hot` use, the most used first. */
  busiest: string[];
}

function isMarkedHot(lines: string[], line: number): boolean {
  return /@hot\s*\*\/\s*$/.test(lines.slice(Math.max(0, line - 3), line - 1).join("\n"));
}

function bodyOf({ body }: t.Function, opening = ""): ColdFunction["body"] {
  if (!t.isBlockStatement(body)) return { start: body.start!, end: body.end!, opening: "return " };
  return { start: body.start! + 1, end: body.end! - 1, opening };
}

/** The one parameter with which the server makes a function of a handler's text. */
const ARGUMENTS = "a";

/** Whether this is a tool's handler that sees only globals, and means the same under that parameter. */
function isTopLevelHandler(path: NodePath<t.Function>): boolean {
  const { parent, node, parentPath } = path;
  const method = t.isCallExpression(parent) && t.isMemberExpression(parent.callee) && parent.callee.property;
  return (
    t.isIdentifier(method || null, { name: "AddBuiltTool" }) &&
    !("id" in node && node.id) &&
    node.params.every((parameter, index) => !index && t.isIdentifier(parameter, { name: ARGUMENTS })) &&
    !path.findParent((each) => each.isCatchClause()) &&
    !parentPath.scope
      .getBinding(ARGUMENTS)
      ?.referencePaths.some((reference) => reference.isDescendant(path)) &&
    !parentPath.scope.getBinding(ARGUMENTS)?.constantViolations.some((change) => change.isDescendant(path))
  );
}

function countGlobals(path: NodePath, uses: Map<string, number>): void {
  path.traverse({
    ReferencedIdentifier({ node: { name }, scope }) {
      const binding = scope.getBinding(name);
      if (binding?.scope.path.isProgram() && ["var", "hoisted"].includes(binding.kind))
        uses.set(name, (uses.get(name) ?? 0) + 1);
    },
  });
}

/**
 * The SDK's top-level functions that are only ever called, less those marked `@hot`, and the app's top-level handlers. A declared function
 * takes four variables and one for each parameter; these take none, and some time at each call instead.
 */
export function findColdFunctions(script: string, maps: SourceMapInput[]): Temperatures {
  const traces = maps.map((map) => new TraceMap(map));
  const sources = new Map<string, string[]>();
  const temperatureOf = (node: t.FunctionDeclaration): "hot" | "cold" | undefined => {
    const place = tracePlace(traces, 1, node.id!.start!);
    if (!place || !isSdkFile(place.file)) return undefined;
    if (!sources.has(place.file)) sources.set(place.file, readFileSync(place.file, "utf8").split("\n"));
    return isMarkedHot(sources.get(place.file)!, place.line) ? "hot" : "cold";
  };

  const found: ColdFunction[] = [];
  const hotUses = new Map<string, number>();
  traverse(parse(script), {
    Program(program) {
      for (const { path, constant, referencePaths } of Object.values(program.scope.bindings)) {
        const { node } = path;
        if (!t.isFunctionDeclaration(node) || !path.parentPath?.isProgram() || !constant) continue;
        const isOnlyCalled = referencePaths.every(
          ({ key, parent }) => key === "callee" && t.isCallExpression(parent),
        );
        if (!isOnlyCalled || temperatureOf(node) !== "cold") continue;
        found.push({
          name: node.id!.name,
          parameters: node.params.map((parameter) => (parameter as t.Identifier).name),
          start: node.start!,
          body: bodyOf(node),
          end: node.end!,
          calls: referencePaths.map((call) => call.node.start!),
          branches: referencePaths.flatMap((call) => {
            const isBranch = (each: NodePath): boolean =>
              each.key === "consequent" || each.key === "alternate";
            const branch = call.find(
              (each) => each.isStatement() && (each.isBlockStatement() || isBranch(each)),
            );
            return branch && !branch.isBlockStatement() ? [[branch.node.start!, branch.node.end!]] : [];
          }),
        });
      }
    },
    Function(path) {
      const { node } = path;
      if (isTopLevelHandler(path)) {
        // A variable of the parameter's name must still begin undefined.
        const isShadowed = !node.params.length && path.scope.hasOwnBinding(ARGUMENTS);
        const body = bodyOf(node, isShadowed ? `${ARGUMENTS}=undefined;` : "");
        found.push({ parameters: [], start: node.start!, end: node.end!, body, calls: [], branches: [] });
      }
      if (path.isFunctionDeclaration() && temperatureOf(path.node) === "hot") countGlobals(path, hotUses);
      path.skip();
    },
  });
  for (const { name } of found) hotUses.delete(name!);
  return { cold: found, busiest: [...hotUses.keys()].sort((a, b) => hotUses.get(b)! - hotUses.get(a)!) };
}
