// What the ESP32 firmware (2v29) defines. The types under src/device/types describe the same names.

import { words } from "./words";

export const FIRMWARE_MODULES: ReadonlySet<string> = new Set(
  words("Storage Wifi net tls http dgram crypto neopixel TelnetServer heatshrink Flash fs timer"),
);

export const FIRMWARE_GLOBALS: ReadonlySet<string> = new Set([
  ...words(`
    undefined NaN Infinity globalThis global arguments eval parseInt parseFloat isNaN isFinite btoa atob
    encodeURIComponent decodeURIComponent Object Function Array String Number Boolean Date RegExp Math JSON
    Promise Error SyntaxError TypeError InternalError ReferenceError ArrayBuffer ArrayBufferView DataView
    Uint8Array Uint8ClampedArray Int8Array Uint16Array Int16Array Uint24Array Uint32Array Int32Array
    Float32Array Float64Array console print process require Modules E ESP32 NRF url Graphics Waveform
    setTimeout setInterval clearTimeout clearInterval changeInterval getTime setTime getSerial load save
    reset dump edit echo trace setBusyIndicator setSleepIndicator Pin pinMode getPinMode digitalRead
    digitalWrite digitalPulse analogRead analogWrite shiftOut setWatch clearWatch HIGH LOW peek8 peek16
    peek32 poke8 poke16 poke32 Serial Serial1 Serial2 Serial3 USB Bluetooth Telnet LoopbackA LoopbackB
    I2C I2C1 I2C2 SPI SPI1 SPI2 OneWire`),
  ...Array.from({ length: 49 }, (_, pin) => `D${pin}`),
]);

/** Names that the script must not define. */
export const RESERVED_NAMES: ReadonlySet<string> = new Set([
  ...FIRMWARE_GLOBALS,
  ...words("of fs net tls AES LED BTN"),
]);
