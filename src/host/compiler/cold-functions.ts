import { readFileSync } from "node:fs";
import { parse } from "@babel/parser";
import * as t from "@babel/types";
import { isSdkFile } from "./origin";
import { type Binding, closest, isWithin, type Site, sitesOf } from "./script/scopes";
import { type SourceMap, tracePlace } from "./source-map";
import { memberName } from "./syntax";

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
function isTopLevelHandler(site: Site): site is Site<t.Function> {
  const { node, parent } = site;
  if (site.key !== "arguments" || !t.isFunction(node) || parent!.scope.home.parent) return false;
  const { reads = [], writes = [] } = parent!.scope.find(ARGUMENTS) ?? {};
  return (
    memberName((parent!.node as t.CallExpression).callee) === "AddBuiltTool" &&
    !("id" in node && node.id) &&
    node.params.every((parameter, index) => !index && t.isIdentifier(parameter, { name: ARGUMENTS })) &&
    !closest(site, (each) => t.isCatchClause(each.node)) &&
    ![...reads, ...writes].some((use) => isWithin(use, node))
  );
}

function coldHandler({ node, scope }: Site<t.Function>): ColdFunction {
  // A variable of the parameter's name must still begin undefined.
  const isShadowed = !node.params.length && scope.bindings.has(ARGUMENTS);
  const body = bodyOf(node, isShadowed ? `${ARGUMENTS}=undefined;` : "");
  return { parameters: [], start: node.start!, end: node.end!, body, calls: [], branches: [] };
}

const isOnlyCalled = ({ reads, writes }: Binding): boolean =>
  !writes.length && reads.every(({ key, parent }) => key === "callee" && t.isCallExpression(parent!.node));

function bareBranchOf(call: Site): ColdFunction["branches"] {
  const branch = closest(
    call,
    ({ node, key, parent }) => t.isBlockStatement(node) || (t.isIfStatement(parent?.node) && key !== "test"),
  )?.node;
  return branch && !t.isBlockStatement(branch) ? [[branch.start!, branch.end!]] : [];
}

function coldDeclaration({ name, declaration, reads }: Binding): ColdFunction {
  const node = declaration.node as t.FunctionDeclaration;
  return {
    name,
    parameters: node.params.map((parameter) => (parameter as t.Identifier).name),
    start: node.start!,
    end: node.end!,
    body: bodyOf(node),
    calls: reads.map((call) => call.node.start!),
    branches: reads.flatMap(bareBranchOf),
  };
}

/** The names of the globals that these functions read, the most read first. */
function mostRead(globals: Binding[], functions: Set<t.Node>): string[] {
  return globals
    .map(({ name, reads }) => ({
      name,
      reads: reads.filter((read) => closest(read, ({ node }) => functions.has(node))),
    }))
    .filter(({ reads }) => reads.length)
    .sort((a, b) => b.reads.length - a.reads.length || a.reads[0].node.start! - b.reads[0].node.start!)
    .map(({ name }) => name);
}

/**
 * The SDK's top-level functions that are only ever called, less those marked `@hot`, and the app's top-level
 * handlers. A declared function takes four variables and one for each parameter; these take none, and some
 * time at each call instead.
 */
export function findColdFunctions(script: string, maps: SourceMap[]): Temperatures {
  const sources = new Map<string, string[]>();
  function temperatureOf({ declaration: { node } }: Binding): "hot" | "cold" | undefined {
    const place = t.isFunctionDeclaration(node) && tracePlace(maps, 1, node.id!.start!);
    if (!place || !isSdkFile(place.file)) return undefined;
    if (!sources.has(place.file)) sources.set(place.file, readFileSync(place.file, "utf8").split("\n"));
    return isMarkedHot(sources.get(place.file)!, place.line) ? "hot" : "cold";
  }

  const sites = sitesOf(parse(script, { attachComment: false }).program);
  const globals = [...sites[0].scope.bindings.values()].filter(({ kind }) => kind !== "other");
  const cold = globals.filter((each) => isOnlyCalled(each) && temperatureOf(each) === "cold");
  const hot = globals.filter((each) => temperatureOf(each) === "hot");
  return {
    cold: [...cold.map(coldDeclaration), ...sites.filter(isTopLevelHandler).map(coldHandler)],
    busiest: mostRead(
      globals.filter((each) => !cold.includes(each)),
      new Set(hot.map(({ declaration }) => declaration.node)),
    ),
  };
}
