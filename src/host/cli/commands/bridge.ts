import type { Command } from "commander";
import { addBoardOptions, BOARD_HELP, namedBoard, type BoardOptions } from "../../bridge/board-options";
import type { BridgeOptions } from "../../bridge/run-bridge";
import { UserError } from "../../user-error";

interface Options extends BoardOptions, BridgeOptions {
  printConfig?: boolean;
  release?: boolean;
}

const EXAMPLES = `

Examples:
  espruino-mcp bridge --print-config          what to paste into a desktop client
  espruino-mcp bridge /dev/ttyUSB0 --xiaozhi  relay to the endpoint in MCP_ENDPOINT
  espruino-mcp bridge mqtt://broker.local     a fleet as one server

Exit codes: 0 when the client leaves or on Ctrl-C, 1 when it cannot start.`;

export function register(program: Command): void {
  const command = program
    .command("bridge")
    .description("serve a board, or a fleet, to a desktop client over stdio or to a xiaozhi endpoint")
    .argument("[board]", "see below")
    .option("--print-config", "print the configuration for a desktop client, and exit")
    .option("--xiaozhi [url]", "relay to a xiaozhi MCP endpoint, by default the secret MCP_ENDPOINT")
    .option("--user-tools", "let the client use user-only tools, where the board allows it")
    .option("--release", "have a running bridge free the serial port until Ctrl-C, for esptool or an IDE");
  addBoardOptions(command)
    .addHelpText("after", BOARD_HELP + EXAMPLES)
    .action(bridge);
}

async function bridge(argument: string | undefined, options: Options): Promise<void> {
  // In "--xiaozhi /dev/ttyUSB0", the option has taken the board for its URL.
  if (
    !argument &&
    !options.port &&
    typeof options.xiaozhi === "string" &&
    !/^wss?:|token=/i.test(options.xiaozhi.trim())
  ) {
    [argument, options.xiaozhi] = [options.xiaozhi, true];
  }
  const { Access } = await import("../../bridge/access");
  const access = new Access(namedBoard(argument, options), options);
  if (options.release) return (await import("../../bridge/release")).releasePort(access.target);
  if (options.printConfig && options.xiaozhi)
    throw new UserError("A relay has no desktop client to configure.");
  if (options.printConfig || (process.stdin.isTTY && !options.xiaozhi)) {
    const { clientConfig } = await import("../../bridge/client-config");
    const { json, notes } = clientConfig(access, options.userTools ? ["--user-tools"] : []);
    if (options.printConfig) console.log(json);
    else
      console.error(
        `An MCP client starts this command itself. Paste this into its configuration:\n\n${json}\n`,
      );
    for (const note of notes) console.error(note);
    if (options.printConfig) return;
  }
  await (await import("../../bridge/run-bridge")).runBridge(access, options);
}
