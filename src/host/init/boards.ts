import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "../paths";

export const DEFAULT_BOARD = "esp32-devkit";

const boardsRoot = join(packageRoot, "boards");

export function boardSource(name: string): string {
  return join(boardsRoot, name, "main.ts");
}

export function boardNames(): string[] {
  return readdirSync(boardsRoot).filter((name) => existsSync(boardSource(name)));
}
