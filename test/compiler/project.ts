import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

const root = realpathSync(mkdtempSync(join(tmpdir(), "espruino-mcp-compiler-")));
afterAll(() => rmSync(root, { recursive: true, force: true }));

/** Writes files into a new folder, and returns the path of its app.ts. */
export function project(files: Record<string, string | Buffer>): string {
  const folder = mkdtempSync(join(root, "my app 日本-"));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return join(folder, "app.ts");
}
