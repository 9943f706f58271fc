// The scopes of a lowered script, whose declarations are plain names. Babel's own analysis, with its
// paths and visitors, would take a fifth of a rebuild.
import * as t from "@babel/types";
import { words } from "../words";

/** A node, and where it stands. */
export interface Site<Node extends t.Node = t.Node> {
  node: Node;
  parent?: Site;
  /** The parent's field that holds the node, and its place there if that is a list. */
  key: string;
  index?: number;
  /** The scope that the node opens, or else the one that it is in. */
  scope: Scope;
}

export interface Binding {
  name: string;
  kind: "var" | "function" | "other";
  scope: Scope;
  declaration: Site;
  /** The identifiers that read it. */
  reads: Site[];
  /** Assignments, updates, loops and further declarations. */
  writes: Site[];
}

export class Scope {
  readonly bindings = new Map<string, Binding>();
  /** The scope of the function that this one is in, or of the program. */
  readonly home: Scope;

  constructor(
    readonly node: t.Node,
    readonly parent?: Scope,
  ) {
    this.home = !parent || t.isFunction(node) ? this : parent.home;
  }

  find(name: string): Binding | undefined {
    return this.bindings.get(name) ?? this.parent?.find(name);
  }

  declare(id: t.Node | null | undefined, kind: Binding["kind"], declaration: Site): void {
    if (id?.type !== "Identifier") return;
    const { name } = id;
    if (this.bindings.has(name)) this.bindings.get(name)!.writes.push(declaration);
    else this.bindings.set(name, { name, kind, scope: this, declaration, reads: [], writes: [] });
  }
}

/** The nearest of the site and those around it for which `test` holds. */
export function closest(site: Site | undefined, test: (site: Site) => boolean): Site | undefined {
  while (site && !test(site)) site = site.parent;
  return site;
}

export const isWithin = (site: Site, node: t.Node): boolean => !!closest(site, (it) => it.node === node);

const BLOCKS = new Set(
  words(
    "BlockStatement CatchClause ClassExpression SwitchStatement ForStatement ForInStatement ForOfStatement",
  ),
);
const FUNCTIONS = new Set<string>(t.FUNCTION_TYPES);

/** The scope of a node that stands in `parent`. A function's body shares the function's. */
function scopeOf(node: t.Node, parent: Site): Scope {
  // A function expression's name may be declared again inside it.
  if (node.type === "FunctionExpression" && node.id) return new Scope(node, new Scope(node.id, parent.scope));
  const isBody = node.type === "BlockStatement" && FUNCTIONS.has(parent.node.type);
  const opens = FUNCTIONS.has(node.type) || (BLOCKS.has(node.type) && !isBody);
  return opens ? new Scope(node, parent.scope) : parent.scope;
}

function declare(site: Site): void {
  const { node, parent, scope } = site;
  if (node.type === "VariableDeclarator") {
    if ((parent!.node as t.VariableDeclaration).kind === "var") scope.home.declare(node.id, "var", site);
    else scope.declare(node.id, "other", site);
  } else if (node.type === "FunctionDeclaration") scope.parent!.declare(node.id, "function", site);
  else if (node.type === "FunctionExpression") scope.parent!.declare(node.id, "other", site);
  else if (node.type === "ClassDeclaration" || node.type === "ClassExpression")
    scope.declare(node.id, "other", site);
  else if (site.key === "params" || site.key === "param") scope.declare(node, "other", site);
}

const isRead = ({ node, key, parent }: Site): boolean =>
  key !== "param" && t.isReferenced(node, parent!.node, parent!.parent?.node);

const isWritten = ({ key, parent }: Site): boolean =>
  parent!.node.type === "UpdateExpression" ||
  (key === "left" && (t.isAssignmentExpression(parent!.node) || t.isFor(parent!.node)));

/** Whether this is a use of a global that the script does not declare. */
export const isFree = (site: Site): site is Site<t.Identifier> =>
  site.node.type === "Identifier" && !site.scope.find(site.node.name) && (isRead(site) || isWritten(site));

function noteUse(site: Site<t.Identifier>): void {
  const binding = site.scope.find(site.node.name);
  if (binding && isRead(site)) binding.reads.push(site);
  if (binding && isWritten(site)) binding.writes.push(site.parent!);
}

/** Every node of the program, each before its children, with its names resolved. */
export function sitesOf(program: t.Program): Site[] {
  const sites: Site[] = [];
  function visit(site: Site): void {
    sites.push(site);
    declare(site);
    const enter = (node: t.Node, key: string, index?: number): void =>
      visit({ node, parent: site, key, index, scope: scopeOf(node, site) });
    for (const key of t.VISITOR_KEYS[site.node.type]) {
      const value = site.node[key as keyof t.Node] as unknown as t.Node | (t.Node | null)[] | null;
      if (Array.isArray(value)) value.forEach((child, index) => child && enter(child, key, index));
      else if (value) enter(value, key);
    }
  }
  visit({ node: program, parent: undefined, key: "program", index: undefined, scope: new Scope(program) });
  for (const site of sites) if (site.node.type === "Identifier") noteUse(site as Site<t.Identifier>);
  return sites;
}

/** Work for some types of node. */
export type Visitor = { [Type in t.Node["type"]]?: (site: Site<Extract<t.Node, { type: Type }>>) => void };

export function visitSites(sites: Site[], visitor: Visitor): void {
  for (const site of sites) visitor[site.node.type]?.(site as never);
}
