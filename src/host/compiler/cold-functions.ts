import { readFileSync } from "node:fs";
import { parse } from "@babel/parser";
import traverse, { type NodePath } from "@babel/traverse";
import * as t from "@babel/types";
import { type SourceMapInput, TraceMap } from "@jridgewell/trace-mapping";
import { isSdkFile } from "./origin";
import { tracePlace } from "./source-map";

/** A top-level function that the image holds as text alone. All numbers are offsets in the script. */
export interface ColdFunction {
  name: string;
  parameters: string[];
  start: number;
  /** Its opening brace. */
  bodyStart: number;
  end: number;
  /** Where its name stands in each call. */
  calls: number[];
  /** The branches of `if` that hold a call and have no braces. */
  branches: [start: number, end: number][];
}

function isMarkedHot(source: string, line: number): boolean {
  return /@hot\s*\*\/\s*$/.test(source.split("\n", line - 1).join("\n"));
}

/**
 * The SDK's top-level functions that are only ever called, less those marked `@hot`. A declared function
 * takes four variables and one for each parameter; these take none, and some time at each call instead.
 */
export function findColdFunctions(script: string, maps: SourceMapInput[]): ColdFunction[] {
  const traces = maps.map((map) => new TraceMap(map));
  const sources = new Map<string, string>();
  const isCold = (offset: number): boolean => {
    const place = tracePlace(traces, 1, offset);
    if (!place || !isSdkFile(place.file)) return false;
    if (!sources.has(place.file)) sources.set(place.file, readFileSync(place.file, "utf8"));
    return !isMarkedHot(sources.get(place.file)!, place.line);
  };

  const found: ColdFunction[] = [];
  traverse(parse(script), {
    Program(program) {
      for (const { path, constant, referencePaths } of Object.values(program.scope.bindings)) {
        const { node } = path;
        if (!t.isFunctionDeclaration(node) || !path.parentPath?.isProgram() || !constant) continue;
        const isOnlyCalled = referencePaths.every(
          ({ key, parent }) => key === "callee" && t.isCallExpression(parent),
        );
        if (!isOnlyCalled || !isCold(node.id!.start!)) continue;
        found.push({
          name: node.id!.name,
          parameters: node.params.map((parameter) => (parameter as t.Identifier).name),
          start: node.start!,
          bodyStart: node.body.start!,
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
      program.stop();
    },
  });
  return found;
}
