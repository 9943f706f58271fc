/* global E, USB, Serial6, $host, $turn, echo */
/* eslint-disable @typescript-eslint/no-require-imports, @typescript-eslint/no-unused-vars */
// Joins the Linux build of Espruino to the host, before the prelude. The files are FIFOs.
echo(false);

// A built-in takes RAM from its first use. Every app uses these, so they count as the app's.
[E, USB, JSON, String, Object, Function, Array, process, require("Storage")].forEach(Object);
global.$cost = process.memory().usage;

// Only a declaration replaces a built-in port.
var Serial1 = USB;
global.$turn = 0;

// Blocks until the host answers. Running out of memory can abandon a call, so replies are numbered.
global.$host = function () {
  var bytes = arguments[2];
  global.$turn = ($turn + 1) % 10;
  var head = JSON.stringify([$turn, arguments[0], arguments[1] || [], bytes ? bytes.length : 0]) + "\n";
  var file = E.openFile("calls", "w");
  file.write(head);
  if (bytes) file.write(bytes);
  file.close();
  file = E.openFile("replies", "r");
  do {
    head = file.read(10);
    bytes = file.read(+head.substr(2)) || "";
  } while (head[0] != $turn);
  file.close();
  if (head[1] === "e") throw new Error(bytes);
  if (head[1] === "b") return bytes;
  if (bytes) return JSON.parse(bytes);
};

// The host writes to this port when it has code to run. The firmware drops a port's listener that
// fails, so the code runs from the event queue, and a listener lost for want of memory is put back.
Serial6.setup(9600, { path: "bell" });
delete Serial6._options;
delete Serial6._baudrate;
Serial6["#onring"] = () => eval($host("next"));
Serial6["#ondata"] = Serial6.ring = () => Serial6.emit("ring");
E.on("errorFlag", () => (Serial6["#ondata"] = Serial6.ring));
