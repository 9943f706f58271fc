import { realpath, writeFile } from "node:fs/promises";
import type { Command } from "commander";
import { UserError } from "../../user-error";

export function register(program: Command): void {
  program
    .command("sign")
    .summary("make an update for self.upgrade_firmware")
    .description(
      "Build an app and sign it with UPDATE_KEY. Serve the file over HTTP, and give its URL to the " +
        "board's self.upgrade_firmware. The file holds no secret.",
    )
    .argument("<app>", "the app's TypeScript file")
    .requiredOption("-o, --output <file>", "where to write the update")
    .option("--no-type-check", "finish sooner, without checking types")
    .addHelpText("after", "\nExample:\n  espruino-mcp sign main.ts -o main.update")
    .action(async (app: string, { output, typeCheck }: { output: string; typeCheck: boolean }) => {
      const { loadApp } = await import("../../flash/load-app");
      const { signUpdate } = await import("../../flash/signed-update");
      const { build, secrets } = await loadApp(app, typeCheck);
      if (build.files.includes(await realpath(output).catch(() => output))) {
        throw new UserError(`${output} is one of the app's own files.`);
      }
      const { header, image } = signUpdate(build.image, secrets);
      await writeFile(output, [header, image]).catch((error: Error) => {
        throw new UserError(`Cannot write the update: ${error.message}`);
      });
      console.log(`Wrote ${output} (${header.length + image.length} bytes).`);
    });
}
