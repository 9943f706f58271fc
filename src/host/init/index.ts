import { spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { copyFileSync, cpSync, existsSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { packageRoot } from "../paths";
import { UserError } from "../user-error";
import { boardSource } from "./boards";
import { projectManifest, vendorPackage } from "./manifest";

/** What a folder may hold and still count as empty. */
const HARMLESS = new Set([".git", ".DS_Store"]);

/** The board has no source of randomness, so its secrets are made here. */
function envFile(): string {
  return `# Secrets. \`flash\` stores them on the board, apart from the script. Keep this file out of git.
# Put a value in single quotes if it holds # or begins or ends with a space.
WIFI_SSID=
WIFI_PASSWORD=

# MCP clients send this as their bearer token over HTTP.
MCP_TOKEN=${randomBytes(24).toString("hex")}

# The board takes an update over Wi-Fi only if it is signed with this key.
UPDATE_KEY=${randomBytes(32).toString("hex")}
`;
}

async function writeProject(dir: string, board: string): Promise<void> {
  if (existsSync(dir) && readdirSync(dir).some((name) => !HARMLESS.has(name))) {
    throw new UserError(`${dir} is not empty. Name a new or empty folder.`);
  }
  cpSync(join(packageRoot, "templates", "project"), dir, { recursive: true });
  // npm leaves files named .gitignore out of a package.
  renameSync(join(dir, "gitignore"), join(dir, ".gitignore"));
  copyFileSync(boardSource(board), join(dir, "src", "board.ts"));
  writeFileSync(join(dir, ".env"), envFile(), { mode: 0o600 });
  writeFileSync(join(dir, "package.json"), `${JSON.stringify(projectManifest(dir), null, 2)}\n`);
  await vendorPackage(dir);
}

export async function createProject(dir: string, board: string): Promise<void> {
  try {
    await writeProject(dir, board);
  } catch (error) {
    const { syscall, message } = error as NodeJS.ErrnoException;
    throw syscall ? new UserError(`Cannot make a project in ${dir}: ${message}`) : error;
  }
}

export function installDependencies(dir: string): void {
  console.log("Installing its dependencies…");
  // Windows starts npm only through a shell.
  const { status } = spawnSync("npm install --no-audit --no-fund --loglevel=error", {
    cwd: dir,
    shell: true,
    stdio: "inherit",
  });
  if (status !== 0)
    throw new UserError(`npm install failed. The project is complete: run it again in ${dir}.`);
}

export function nextSteps(dir: string, installed: boolean): string {
  const steps = [
    resolve(dir) !== process.cwd() &&
      `cd ${/^[\w./-]+$/.test(dir) ? dir : `'${dir.replaceAll("'", "'\\''")}'`}`,
    !installed && "npm install",
    "npm run dev      # the board in a web page, reloaded when you save src/main.ts",
    "npm test         # your tools, on the virtual board",
    "npm run flash    # onto a real board; put your Wi-Fi in .env first",
  ];
  return `\nNext:\n  ${steps.filter(Boolean).join("\n  ")}`;
}
