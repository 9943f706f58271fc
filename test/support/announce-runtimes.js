// Jest's global set-up: says once when the device tests can use only the simulator.
module.exports = () => {
  if (!require("../../src/host/simulator/interpreter/find.ts").findInterpreter()) {
    console.log("\nDevice tests run on the simulator only: no ESPRUINO_BIN, and no espruino-host on PATH.");
  }
};
