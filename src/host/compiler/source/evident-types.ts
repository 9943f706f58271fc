// What a module's own text says of a value's type. A correction that depends on it costs other code nothing.
import type { NodePath } from "@babel/core";
import * as t from "@babel/types";
import { declaredValue } from "../syntax";

function nameOfType(type: t.Node): string | undefined {
  if (t.isTSStringKeyword(type)) return "String";
  if (t.isTSTypeReference(type) && t.isIdentifier(type.typeName)) return type.typeName.name;
  return t.isTSUnionType(type) ? type.types.map(nameOfType).find(Boolean) : undefined;
}

/** Notes each variable's annotation, before the types are stripped. */
export function noteAnnotations(ast: t.File): void {
  t.traverseFast(ast, (node) => {
    if (t.isIdentifier(node) && t.isTSTypeAnnotation(node.typeAnnotation))
      node.extra = { ...node.extra, className: nameOfType(node.typeAnnotation.typeAnnotation) };
  });
}

/** The name of the value's class, such as "String" or "Date", if it is written out or annotated. */
export function evidentClass(path: NodePath): string | undefined {
  const value = declaredValue(path) ?? path.node;
  if (t.isStringLiteral(value)) return "String";
  if (t.isNewExpression(value) && t.isIdentifier(value.callee)) return value.callee.name;
  const declared = path.isIdentifier() ? path.scope.getBinding(path.node.name)?.identifier : undefined;
  return declared?.extra?.className as string | undefined;
}

export const isTypedArray = (className?: string): boolean =>
  /^(Uint|Int|Float)\d+(Clamped)?Array$/.test(className ?? "");
