import { type Command, Option } from "commander";
import { boardNames, DEFAULT_BOARD } from "../../init/boards";

export function register(program: Command): void {
  program
    .command("init")
    .description("make a typed project that builds, runs and tests at once")
    .argument("<dir>", "a new or empty folder")
    .addOption(
      new Option("--board <name>", "the parts and pins to start from")
        .choices(boardNames())
        .default(DEFAULT_BOARD),
    )
    .option("--no-install", "do not run npm install")
    .addHelpText("after", "\nExample:\n  espruino-mcp init my-dog --board esp-hi")
    .action(async (dir: string, options: { board: string; install: boolean }) => {
      const { createProject, installDependencies, nextSteps } = await import("../../init");
      await createProject(dir, options.board);
      console.log(`Made ${dir} for the ${options.board} board.`);
      if (options.install) installDependencies(dir);
      console.log(nextSteps(dir, options.install));
    });
}
