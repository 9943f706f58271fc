// Registers as in Adafruit's Adafruit_PWMServoDriver.h and .cpp.
const MODE1 = 0x00;
const LED0_ON_L = 0x06;
const PRESCALE = 0xfe;
const MODE1_SLEEP = 0x10;
const MODE1_AUTO_INCREMENT = 0x20;
const MODE1_RESTART = 0x80;
const FULL_OFF = 0x1000;
/** 25 MHz / (4096 × 50 Hz) − 1, rounded. */
const PRESCALE_50_HZ = 121;
/** 20 ms in the ticks that this gives. */
const TICKS_IN_20_MS = (20000 * 25) / (PRESCALE_50_HZ + 1);
const CHECK_AFTER_MS = 100;

export interface Pca9685Options {
  i2c: I2C;
  /** 0x40 unless given. */
  address?: number;
  /** What the virtual board and the build's messages call it. */
  name?: string;
}

/** One output of a PCA9685, which `servo()` takes in place of a pin. */
export interface PwmChannel {
  controller: string;
  channel: number;
  _writeDuty(channel: number, duty: number): void;
}

export interface Pca9685 {
  /** One of its outputs, 0 to 15. */
  channel(channel: number): PwmChannel;
}

/** A PCA9685: sixteen servo outputs on I2C. It has no tools of its own. */
export function pca9685(options: Pca9685Options): Pca9685 {
  const name = options.name ?? "pca9685";
  const address = options.address ?? 0x40;
  const i2c = options.i2c;
  if (typeof virtualPart === "function")
    virtualPart({ kind: "pca9685", name, address, bus: i2c === I2C1 ? "I2C1" : "I2C2" });

  let lastWrite = 0;
  const awake = () => {
    i2c.writeTo(address, MODE1);
    return (i2c.readFrom(address, 1)[0] & ~MODE1_RESTART) === MODE1_AUTO_INCREMENT;
  };
  const writeDuty = (channel: number, duty: number) => {
    const off = duty ? Math.round(duty * TICKS_IN_20_MS) : FULL_OFF;
    try {
      // A dip in its supply puts it back to sleep at 200 Hz, so each new move checks.
      if (!lastWrite || (Math.abs(getTime() * 1000 - lastWrite) > CHECK_AFTER_MS && !awake())) {
        i2c.writeTo(address, MODE1, MODE1_SLEEP);
        i2c.writeTo(address, PRESCALE, PRESCALE_50_HZ);
        i2c.writeTo(address, MODE1, MODE1_AUTO_INCREMENT);
      }
      i2c.writeTo(address, LED0_ON_L + 4 * channel, 0, 0, off & 0xff, off >> 8);
      lastWrite = getTime() * 1000;
    } catch {
      // A controller that cannot be reached cannot be released either, and that must not hide the first error.
      if (duty) throw new Error("The " + name + " does not answer on I2C: check its wiring");
    }
  };
  return { channel: (channel) => ({ controller: name, channel, _writeDuty: writeDuty }) };
}
