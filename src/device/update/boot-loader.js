/* global E, USB, Serial1, reset */
// Stored as .bootcde, less its comments and line breaks; layout.ts names the files and marks.
// It is not compiled, so it keeps to what Espruino runs as written. The app is evaluated at the top
// level, where its functions are globals and their code stays in flash.
eval(
  (function (storage, line, slot) {
    // Finds the newest slot that is good, or that is ready and has not been tried.
    function chooseSlot() {
      var best = "";
      for (var each = 0; each < 2; each++) {
        var record = "" + storage.read("mcp.run" + each);
        var marks = record.substr(14);
        if (record[0] === "1" && (marks === "RTG" || marks === "R\xff\xff") && record > best) {
          slot = each;
          best = record;
        }
      }
      return best;
    }

    // An update runs on trial: any restart before it is marked good brings the other slot back.
    function startTrial() {
      function onError() {
        // The app's own listener gets the time to stop its motors and log the error.
        failed = setTimeout(E.reboot, 500);
      }
      function onErrorFlag(flags) {
        if (flags.includes("MEMORY")) E.reboot();
      }
      var failed;
      storage.write("mcp.run" + slot, "T", 15);
      process.on("uncaughtException", onError);
      E.on("errorFlag", onErrorFlag);
      E.enableWatchdog(30);
      setTimeout(function () {
        if (failed) return;
        storage.write("mcp.run" + slot, "G", 16);
        process.removeListener("uncaughtException", onError);
        E.removeListener("errorFlag", onErrorFlag);
      }, 10000);
    }

    // Logs "b" as a boot begins, and "k" once the app has run long enough to hear `flash` knock.
    function isBootLooping() {
      var log = storage.read("mcp.boots") || "";
      var end = log.indexOf("\xff");
      var looping = end > 1 && log.substr(end - 2, 2) === "bb";
      if (end < 0 || end > 125) {
        // Without room, the write would compact Storage and move this code while it runs.
        if (storage.getStats().freeBytes < 256) return true;
        end = 0;
      }
      storage.write("mcp.boots", "b", end, 128);
      setTimeout(
        function () {
          setTimeout(storage.write, 250, "mcp.boots", "k", end + 1);
        },
        looping ? 1100 : 0,
      );
      return looping;
    }

    // Gives `flash` a second before the app, and then hands the app whatever else arrived.
    function startAfterPause() {
      var heard = "";
      E.setConsole(null, { force: true });
      line.on("data", function (data) {
        if (heard.length < 4096) heard += data;
        if (heard.lastIndexOf("\x10clearTimeout();reset()\n") < 0) return;
        E.setConsole(line, { force: true });
        clearTimeout();
        reset();
      });
      setTimeout(function () {
        line.removeAllListeners("data");
        E.setConsole(line, { force: true });
        setTimeout(storage.read("mcp.app" + slot), 0);
        setTimeout(function () {
          E.emit("init");
          if (heard) line.emit("data", heard);
        }, 0);
      }, 1000);
    }

    // load() leaves the console wherever the previous app put it.
    E.setConsole(line, { force: true });
    var record = chooseSlot();
    if (!record) return "";
    global.$mcp = slot;
    if (record[15] !== "T") startTrial();
    return isBootLooping() ? startAfterPause() : storage.read("mcp.app" + slot);
  })(require("Storage"), typeof USB === "undefined" ? Serial1 : USB),
);
