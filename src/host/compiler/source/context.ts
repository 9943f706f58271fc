import { join } from "node:path";
import type { NodePath } from "@babel/core";
import * as t from "@babel/types";
import { isSdkFile, polyfillRoot } from "../origin";
import { placeOf, type Problem } from "../problems";

/** What the passes over one module share. */
export class ModuleContext {
  readonly isSdk: boolean;
  readonly problems: Problem[] = [];
  readonly warnings: string[] = [];
  /** Members that start with `_`, where the SDK names them without quotes. */
  readonly internalNames = new Set<string>();
  /** Such names anywhere else. They keep their spelling. */
  readonly keptNames = new Set<string>();
  private readonly imports = new Map<string, Set<string>>();

  constructor(readonly file: string) {
    this.isSdk = isSdkFile(file);
  }

  refuse(path: NodePath, message: string): void {
    const node = path.find((it) => Boolean(it.node.loc))?.node ?? path.node;
    this.problems.push({ ...placeOf(node, this.file), message });
  }

  /** Imports a file of src/device/polyfills for its effect. */
  install(module: string): Set<string> {
    if (!this.imports.has(module)) this.imports.set(module, new Set());
    return this.imports.get(module)!;
  }

  /** A reference to an export of a file in src/device/polyfills. */
  helper(module: string, name: string): t.Identifier {
    this.install(module).add(name);
    return t.identifier(HELPER_PREFIX + name);
  }

  call(module: string, name: string, ...args: t.CallExpression["arguments"]): t.CallExpression {
    return t.callExpression(this.helper(module, name), args);
  }

  importDeclarations(): t.ImportDeclaration[] {
    return [...this.imports].map(([module, names]) =>
      t.importDeclaration(
        [...names].map((name) => t.importSpecifier(t.identifier(HELPER_PREFIX + name), t.identifier(name))),
        t.stringLiteral(join(polyfillRoot, `${module}.ts`)),
      ),
    );
  }
}

export const HELPER_PREFIX = "$espruino$";
