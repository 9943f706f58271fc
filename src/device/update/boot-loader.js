/* global E, USB, Serial1 */
// Stored as .bootcde, less its comments and indentation; layout.ts names the files and marks.
// It is not compiled, so it keeps to what Espruino runs as written. The app is evaluated at the top
// level, where its functions are globals and their code stays in flash.
eval(
  (function () {
    var storage = require("Storage");
    var line = typeof USB === "undefined" ? Serial1 : USB;
    // load() leaves the console wherever the previous app put it.
    E.setConsole(line, { force: true });

    // The newest slot that is good, or that is ready and has not been tried.
    var slot;
    var record = "";
    [0, 1].forEach(function (each) {
      var text = "" + storage.read("mcp.run" + each);
      var marks = text.substr(14);
      var usable = marks === "RTG" || marks === "R\xff\xff";
      if (text[0] === "1" && usable && text > record) {
        slot = each;
        record = text;
      }
    });
    if (!record) return "";
    global.$mcp = slot;

    // An update runs on trial. Any restart before it is marked good brings the other slot back.
    if (record[15] !== "T") {
      storage.write("mcp.run" + slot, "T", 15);
      var abandon = function (reason) {
        if (reason == "LOW_MEMORY") return;
        console.log("The update failed, so the previous app returns: " + reason);
        setTimeout(load, 0);
      };
      process.on("uncaughtException", abandon);
      E.on("errorFlag", function (flags) {
        if (abandon && flags.includes("MEMORY")) abandon("out of memory");
      });
      E.enableWatchdog(30);
      setTimeout(function () {
        storage.write("mcp.run" + slot, "G", 16);
        process.removeListener("uncaughtException", abandon);
        abandon = undefined;
      }, 10000);
    }
    return storage.read("mcp.app" + slot);
  })(),
);
