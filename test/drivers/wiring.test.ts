import { checkWiring } from "../../src/host/pins";
import { app } from "./rig";

const chip = (name) => ({ kind: "chip", name });
const lamp = (pin, name = "lamp") => ({ kind: "lamp", name, pin: `D${pin}` });
const servo = (pin, more = {}) => ({
  kind: "servo",
  name: `s${pin}`,
  pin,
  limits: [0, 180],
  pulses: [500, 2500],
  range: 180,
  ...more,
});
const motor = (...pins) => ({ kind: "motor", name: `m${pins[0]}`, pins });
const sensor = (name) => ({ kind: "sht3x", name, bus: "I2C1", address: 0x44 });
const i2c = [
  { pin: 21, use: "I2C1 sda" },
  { pin: 22, use: "I2C1 scl" },
];

test.each([
  [[lamp(18), servo(18)], 'D18 is used twice: by "lamp" and by "s18".'],
  [[lamp(21)], 'D21 is used twice: by I2C1 sda and by "lamp".'],
  [[lamp(8)], "is wired to the ESP32's flash memory"],
  [[lamp(8)], 'call chip("esp32c3")'],
  [[chip("esp32s3"), lamp(30)], "is wired to the ESP32-S3's flash memory"],
  [[lamp(34)], "is input-only"],
  [[lamp(24)], "does not exist on the ESP32"],
  [[lamp(40)], "does not exist on the ESP32"],
  [[lamp(1)], "serial line"],
  [[lamp(0)], "the firmware inverts"],
  [[servo(25)], "has no PWM"],
  [[{ kind: "button", name: "b", pin: 12 }], "cannot be watched"],
  [[lamp(4), lamp(5)], 'Two parts are named "lamp"'],
  [[sensor("a"), sensor("b")], '"a" and "b" are both at address 0x44 on I2C1'],
  [[servo(3, { controller: "c" }), servo(3, { controller: "c", name: "x" })], 'both at channel 3 of "c"'],
  [[servo(16, { controller: "c" })], "has 0 to 15"],
  [[servo(4, { limits: [90, 200] })], "maxAngle <= 180"],
  [[servo(4, { pulses: [0.5, 2.5] })], "microseconds"],
  [[{ kind: "ws2812", name: "s", pin: 4, count: 0 }], "count from 1 to 300"],
  [[{ kind: "arducamMega", name: "camera", bus: "SPI1", cs: 4 }], "call SPI1.setup() first"],
  [[motor(18, 23)], "could run at each boot: the firmware pulls D18 up"],
  [[{ ...motor(4, 13), enable: 14 }], "pulls D13 up"],
  [[motor(4, 5), motor(13, 14), motor(16, 17)], "need PWM on 6 pins"],
  [[2, 4, 5, 12, 13, 14, 15, 16, 17, 18, 19].map((pin) => servo(pin)), "8 servos need software PWM"],
  [[chip("esp8266")], "chip() takes one of"],
])("refuses wiring %#: %j", (parts, message) => {
  expect(() => checkWiring(parts, i2c)).toThrow(message);
});

test("takes what the chip can do", () => {
  const ten = [2, 4, 5, 12, 13, 14, 15, 16, 17, 18].map((pin) => servo(pin));
  const inputs = [0, 34].map((pin) => ({ kind: "button", name: `b${pin}`, pin }));
  expect(checkWiring([...ten, ...inputs, lamp(25), sensor("a")], i2c)).toEqual({
    chip: "esp32",
    warnings: [],
  });
  expect(checkWiring([motor(18, 19), { ...motor(4, 13), enable: 5 }], []).warnings).toEqual([]);
});

test("the build refuses with every fault at once", async () => {
  const build = app(`chip("esp32c3"); I2C1.setup({ sda: D4, scl: D5 });
    lamp({ pin: D30 }); servo({ pin: D5 }); ws2812Light({ pin: D12 });`);
  await expect(build).rejects.toThrow(
    [
      "The wiring cannot work:",
      '  D5 is used twice: by I2C1 scl and by "servo".',
      '  D30, used by "lamp", does not exist on the ESP32-C3.',
      `  D12, used by "light", is wired to the ESP32-C3's flash memory.`,
    ].join("\n"),
  );
});

test("the build knows the chip, and warns of a part on its USB pins", async () => {
  expect(await app(`chip("esp32c3"); ws2812Light({ pin: D8 }); servo({ pin: D18 });`)).toMatchObject({
    chip: "esp32c3",
    warnings: [expect.stringContaining("USB shares D18")],
  });
});
