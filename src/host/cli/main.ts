#!/usr/bin/env node
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { Command } from "commander";
import { packageJson } from "../package-json";
import { UserError } from "../user-error";

/** What each file in commands/ exports. It imports heavy modules inside its action, to keep --help quick. */
interface CommandModule {
  register(program: Command): void;
}

async function main(): Promise<void> {
  const { version, description } = packageJson;
  const program = new Command("espruino-mcp").description(description).version(version).showHelpAfterError();
  const folder = join(__dirname, "commands");
  for (const file of readdirSync(folder).filter((name) => name.endsWith(".js"))) {
    const command: CommandModule = await import(join(folder, file));
    command.register(program);
  }
  await program.parseAsync();
}

main().catch((error: unknown) => {
  console.error(error instanceof UserError ? `error: ${error.message}` : error);
  process.exit(1);
});
