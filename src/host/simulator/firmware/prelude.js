/* global $host, $uses, $watches, $listen, $write, $erase, $connect, $request */
/* global E, Modules, Pin, I2C, SPI, Serial, Server, I2C1, I2C2, SPI1, SPI2 */
/* global digitalWrite, digitalRead */
/* eslint-disable @typescript-eslint/no-require-imports */
// Runs before the app on both runtimes, and hands each call that an ESP32's firmware would serve to
// the host: $host(name, args, bytes). It keeps to what Espruino runs as written. On the interpreter
// each function costs the app about six variables, so one is defined only if $uses says that a
// stored script spells its name.
global.$uses = $host("boot");

if ($uses.timeScale) {
  ((scale, clock) => {
    var start = clock();
    global.getTime = () => start + (clock() - start) * scale;
    ["setTimeout", "setInterval", "changeInterval"].forEach((name) => {
      var real = global[name];
      global[name] = function () {
        var args = [].slice.call(arguments);
        args[1] = (args[1] || 0) / scale;
        return real.apply(undefined, args);
      };
    });
  })($uses.timeScale, global.getTime);
}
// The app may name its chip as it boots, so the name is asked for at each reading.
if ($uses.BOARD) {
  process.env = { VERSION: process.version, STORAGE: process.env.STORAGE, MODULES: process.env.MODULES };
  Object.defineProperty(process.env, "BOARD", { get: () => $host("board") });
}

if ($uses.virtualPart) global.virtualPart = (part) => $host("declare", [part]);
if ($uses.getSerial) global.getSerial = () => $host("getSerial");
if ($uses.reboot) E.reboot = () => $host("reboot");
if ($uses.enableWatchdog) {
  E.enableWatchdog = function () {
    $host("watchdog", arguments);
  };
}
if ($uses.ESP32) {
  global.ESP32 = {};
  if ($uses.reboot) global.ESP32.reboot = E.reboot;
  if ($uses.getState)
    global.ESP32.getState = () => ({
      sdkVersion: "virtual",
      freeHeap: 40000,
      BLE: false,
      Wifi: true,
      minHeap: 40000,
    });
  if ($uses.enableBLE) global.ESP32.enableBLE = () => {};
  if ($uses.setAtten) global.ESP32.setAtten = () => {};
}

// Storage is the runtime's own. The host sees each change first, to fail it or cut the power.
global.$write = require("Storage").write;
require("Storage").write = function (name, data, offset, size) {
  var json = typeof data === "object" && data && data.length === undefined && !(data instanceof ArrayBuffer);
  if ($host("storage.write", [name, offset, size], json ? JSON.stringify(data) : E.toString(data))) {
    require("Storage").erase(name);
    throw new Error("Unable to find or create file");
  }
  return $write(name, data, offset, size);
};
if ($uses.writeJSON)
  require("Storage").writeJSON = (name, data) => require("Storage").write(name, JSON.stringify(data));
if ($uses.erase) {
  global.$erase = require("Storage").erase;
  require("Storage").erase = function (name) {
    $host("storage.erase", [name]);
    $erase(name);
  };
}

if ($uses.pins) {
  if ($uses.digitalWrite || $uses.write || $uses.set || $uses.reset) {
    global.digitalWrite = function () {
      $host("digitalWrite", arguments);
    };
  }
  if ($uses.digitalRead || $uses.read) global.digitalRead = (pin) => $host("digitalRead", [pin]);
  if ($uses.digitalPulse) {
    global.digitalPulse = function () {
      $host("digitalPulse", arguments);
    };
  }
  if ($uses.pinMode) {
    global.pinMode = function () {
      $host("pinMode", arguments);
    };
  }
  if ($uses.getPinMode) global.getPinMode = (pin) => $host("getPinMode", [pin]);
  if ($uses.analogWrite) {
    global.analogWrite = function () {
      $host("analogWrite", arguments);
    };
  }
  if ($uses.analogRead) global.analogRead = (pin) => Number($host("analogRead", [pin]) ?? NaN);
  if ($uses.write) {
    Pin.prototype.write = function (value) {
      digitalWrite(this, value);
    };
  }
  if ($uses.set) {
    Pin.prototype.set = function () {
      digitalWrite(this, 1);
    };
  }
  if ($uses.reset) {
    Pin.prototype.reset = function () {
      digitalWrite(this, 0);
    };
  }
  if ($uses.read) {
    Pin.prototype.read = function () {
      return !!digitalRead(this);
    };
  }
  if ($uses.getInfo) {
    Pin.prototype.getInfo = function () {
      return $host("getInfo", [this]);
    };
  }
  if ($uses.toggle) {
    Pin.prototype.toggle = function () {
      return $host("toggle", [this]);
    };
  }
  if ($uses.mode) {
    Pin.prototype.mode = function (mode) {
      $host("pinMode", [this, mode]);
    };
  }
  if ($uses.pwm) {
    Pin.prototype.pwm = function (value, options) {
      $host("analogWrite", [this, value, options]);
    };
  }
  if ($uses.analog) {
    Pin.prototype.analog = function () {
      return Number($host("analogRead", [this]) ?? NaN);
    };
  }
}

if ($uses.setWatch) {
  global.$watches = {};
  global.setWatch = function (callback, pin, options) {
    var id = $host("setWatch", [pin, options]);
    $watches[id] = callback;
    return id;
  };
  global.clearWatch = function (id) {
    $host("clearWatch", [id]);
    if (id) delete $watches[id];
    else global.$watches = {};
  };
}

if ($uses.neopixel) {
  Modules.addCached("neopixel", "");
  require("neopixel").write = (pin, data) => $host("neopixel", [pin], E.toString(data));
}

// A bus is known to the host by `$`: its number, or for a software bus its options.
if ($uses.I2C) {
  if ($uses.I2C1) I2C1.$ = 1;
  if ($uses.I2C2) I2C2.$ = 2;
  I2C.prototype.setup = function (options) {
    if (typeof this.$ !== "number") this.$ = options;
    $host("i2c.setup", [this.$, options]);
  };
  I2C.prototype.writeTo = function () {
    $host("i2c.write", [this.$, arguments[0]], E.toString([].slice.call(arguments, 1)));
  };
  if ($uses.readFrom || $uses.readReg) {
    I2C.prototype.readFrom = function (address, count) {
      return E.toUint8Array($host("i2c.read", [this.$, address, count]));
    };
  }
  if ($uses.readReg) {
    I2C.prototype.readReg = function (address, register, count) {
      this.writeTo(address, register);
      return this.readFrom(address, count);
    };
  }
}

if ($uses.SPI) {
  if ($uses.SPI1) SPI1.$ = 1;
  if ($uses.SPI2) SPI2.$ = 2;
  SPI.prototype.setup = function (options) {
    if (typeof this.$ !== "number") this.$ = options;
    $host("spi.setup", [this.$, options]);
  };
  SPI.prototype.send = function (data, select) {
    var bytes = $host("spi.send", [this.$, select], E.toString(data));
    if (typeof data === "string") return bytes;
    return typeof data === "number" ? bytes.charCodeAt(0) : E.toUint8Array(bytes);
  };
  SPI.prototype.write = function () {
    var data = [].slice.call(arguments);
    var select = data[data.length - 1] instanceof Pin ? data.pop() : undefined;
    $host("spi.send", [this.$, select], E.toString(data));
  };
}

if ($uses.Serial2 || $uses.Serial3) {
  global.$uart = function (port, number, data) {
    if (port["#ondata"]) port.emit("data", data);
    else $host("uart.keep", [number], data);
  };
  // The console keeps the runtime's own methods, so these ports get a prototype of their own.
  global.$uart.port = Object.create(Serial.prototype);
  global.$uart.port.setup = function (baud, options) {
    $host("uart.setup", [this.$, baud, options]);
  };
  global.$uart.port.write = global.$uart.port.print = function () {
    $host("uart.write", [this.$], E.toString([].slice.call(arguments)));
  };
  if ($uses.println) {
    global.$uart.port.println = function (text) {
      this.write(text + "\r\n");
    };
  }
  if ($uses.unsetup) {
    global.$uart.port.unsetup = function () {
      $host("uart.unsetup", [this.$]);
    };
  }
  if ($uses.available) {
    global.$uart.port.available = function () {
      return $host("uart.available", [this.$]);
    };
  }
  global.$uart.port.read = function (count) {
    return $host("uart.read", [this.$, count]);
  };
  if ($uses.Serial2) {
    var Serial2 = Object.create(global.$uart.port);
    Serial2.$ = 2;
  }
  if ($uses.Serial3) {
    var Serial3 = Object.create(global.$uart.port);
    Serial3.$ = 3;
  }
}

if ($uses.Wifi) {
  global.$wifi = function (event, details, outcome) {
    var wifi = require("Wifi");
    var done = wifi.$;
    wifi.emit(event, details);
    if (done && outcome !== undefined) {
      delete wifi.$;
      done(outcome);
    }
  };
  // Serves every method: `this` is the method's name.
  global.$wifi.method = function () {
    var name = "" + this;
    var args = [].slice.call(arguments);
    var done = typeof args[args.length - 1] === "function" && args.pop();
    var result = $host("wifi", [name, args]);
    if (name === "connect") require("Wifi").$ = done;
    else if (done && name === "getIP") setTimeout(done, 0, null, result);
    else if (done) setTimeout(done, 0, result);
    return result;
  };
  Modules.addCached("Wifi", "");
  $uses.wifiMethods.forEach((name) => {
    require("Wifi")[name] = global.$wifi.method.bind(name);
  });
}

// Sockets are the runtime's own. The host picks the address, so that none leaves this machine.
if ($uses.net || $uses.tls) {
  // Serves both modules: `this` is the runtime's `connect`.
  global.$connect = function (options, callback) {
    options = typeof options === "string" ? global.url.parse(options) : Object.assign({}, options);
    options.host = $host("net.resolve", [options.host, options.port]);
    return this(options, callback);
  };
  if ($uses.net) require("net").connect = $connect.bind(require("net").connect);
  if ($uses.tls) require("tls").connect = $connect.bind(require("tls").connect);
}
if ($uses.http) {
  global.$request = function (options, callback) {
    var target = typeof options === "string" ? global.url.parse(options) : options;
    $host("net.resolve", [target.host, target.port]);
    return this(options, callback);
  };
  require("http").get = $request.bind(require("http").get);
  require("http").request = $request.bind(require("http").request);
}
if ($uses.dgram) {
  Modules.addCached("dgram", "");
  require("dgram").createSocket = () => {
    throw new Error("The virtual board has no UDP");
  };
}
if ($uses.listen) {
  // A built-in method can be read only from an instance.
  global.$listen = require("net").createServer(() => {}).listen;
  Server.prototype.listen = function (requested) {
    var port = $host("net.port", [requested]);
    $listen.call(this, port);
    $host("net.listening", [requested, port]);
    return this;
  };
}

delete global.$uses;
