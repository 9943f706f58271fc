import { buildSource, describeOnInterpreter, start } from "../support/board";

// The Linux build's telnet port is fixed, so the calls that close it are watched instead.
const WATCH = `var watched = {};
  require("TelnetServer").setOptions = function (options) { watched.telnet = options.mode; };
  E.setConsole = function (device, options) { watched.forced = options.force; };`;

describeOnInterpreter("the network's consoles", (runtime) => {
  test.each([
    ["are closed by an app that imports nothing", "print(1);", { telnet: "off", forced: true }],
    ["stay closed with serial()", "serial().start();", { telnet: "off", forced: true }],
    ["open on request", "serial().start(); openNetworkConsoles();", { telnet: "on", forced: false }],
    ["stay open with serial()", "openNetworkConsoles(); serial().start();", { telnet: "on", forced: false }],
  ])("%s", async (_, code, state) => {
    const imports = `import { openNetworkConsoles } from "espruino-mcp"; import { serial } from "espruino-mcp/serial";`;
    const { script } = await buildSource(code.includes("serial") ? imports + code : code);
    const board = await start(runtime, { script: WATCH + script });
    expect(await board.evaluate("watched")).toEqual(state);
  });
});
