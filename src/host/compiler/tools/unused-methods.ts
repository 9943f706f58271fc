import type { ClassDeclaration, MethodDefinition, Node, Program } from "acorn";

/** Each name and string in the code, in order. */
export interface Word {
  start: number;
  text: string;
}

function methodName(member: Node): string | undefined {
  const { type, kind, key } = member as MethodDefinition;
  return type === "MethodDefinition" && kind === "method" && key.type === "Identifier" ? key.name : undefined;
}

function isServer(node: Node): node is ClassDeclaration {
  return (
    node.type === "ClassDeclaration" &&
    (node as ClassDeclaration).body.body.some((member) => methodName(member) === "AddBuiltTool")
  );
}

/**
 * The methods of `McpServer` that nothing reachable names, and the functions that only they need. A bundler keeps
 * a class whole, and these methods are what brings in resources, prompts and definitions made at run time.
 */
export function unusedServerMethods(program: Program, words: Word[]): Node[] {
  const server = program.body.find(isServer);
  if (!server) return [];
  const methods = server.body.body.filter(methodName);

  // Rollup has made top-level names unique, so a name stands for its declaration.
  const dormant = new Map<string, Node>(methods.map((method) => [methodName(method)!, method]));
  for (const node of program.body) if (node.type === "FunctionDeclaration") dormant.set(node.id.name, node);

  const parts = [...dormant.values()].sort((one, other) => one.start - other.start);
  const wordsOf = new Map<Node, string[]>(parts.map((part) => [part, []]));
  const reached = new Set<string>();
  let next = 0;
  for (const { start, text } of words) {
    while (parts[next]?.end <= start) next++;
    if (parts[next]?.start <= start) wordsOf.get(parts[next])!.push(text);
    else reached.add(text);
  }
  for (const name of reached) for (const text of wordsOf.get(dormant.get(name)!) ?? []) reached.add(text);
  return [...dormant].flatMap(([name, part]) => (reached.has(name) ? [] : part));
}
