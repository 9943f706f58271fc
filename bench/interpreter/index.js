// Counts instructions and variables on the real interpreter, from Storage, beside a plain port.
// Usage: node bench/interpreter [--plain-runtime PATH] [budgets] [work] [memory] [timing]
const { spawnSync } = require("node:child_process");
const { parseArgs } = require("node:util");
const { findInterpreter } = require("../../dist/host/simulator");
const tables = require("./tables");

function fail(reason) {
  console.error(reason);
  process.exit(1);
}

function markdown(title, rows) {
  const columns = [...new Set(Object.values(rows).flatMap(Object.keys))];
  const lines = Object.entries(rows).map(([name, row]) => [name, ...columns.map((each) => row[each] ?? "")]);
  const all = [[title, ...columns], ["---", ...columns.map(() => "--:")], ...lines];
  return `${all.map((cells) => `| ${cells.join(" | ")} |`).join("\n")}\n`;
}

async function main() {
  const { values, positionals } = parseArgs({
    options: { "plain-runtime": { type: "string" } },
    allowPositionals: true,
  });
  const runtime =
    findInterpreter() ?? fail("Set ESPRUINO_BIN to a Linux build of Espruino, or put espruino-host on PATH.");
  if (spawnSync("valgrind", ["--version"]).error) fail("Install valgrind, which counts the instructions.");
  const names = positionals.length ? positionals : Object.keys(tables);
  for (const name of names)
    if (!Object.hasOwn(tables, name)) fail(`The tables are ${Object.keys(tables).join(", ")}.`);
  for (const name of names)
    console.log(
      markdown(name, await tables[name]({ runtime, plainRuntime: values["plain-runtime"] ?? runtime })),
    );
}

// Exiting ends the interpreters, which ignore these signals.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));
main().catch(fail);
