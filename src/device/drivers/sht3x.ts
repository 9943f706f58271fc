// The command, its time, the checksum and the conversions as in Sensirion's embedded-i2c-sht3x.
import { McpServer, PropertyList } from "../index";
import { parts, type PartOptions } from "./part";

export interface Sht3xOptions extends PartOptions {
  i2c: I2C;
  /** 0x44 unless given. */
  address?: number;
}

type Reading = { celsius: number; humidity: number };

export interface Thermometer {
  /** Takes a new measurement. The humidity is relative, in per cent. */
  getState(): Promise<Reading>;
}

/** Single shot, high repeatability, without clock stretching. */
const MEASURE = "\x24\x00";
/** Sensirion waits 16 ms. */
const MEASURE_MS = 20;
/** A measurement that has not ended by now was lost when memory ran out. */
const GIVE_UP_S = 2;
const BAD_CHECKSUM = "sent a wrong checksum";

/** The 16-bit word at `at` as a share of full scale. A CRC-8 follows it: polynomial 0x31, starting at 0xff. */
function checkedWord(bytes: Uint8Array, at: number): number {
  const word = (bytes[at] << 8) | bytes[at + 1];
  let crc = word ^ 0xff00;
  for (let bit = 16; bit--;) crc = crc & 0x8000 ? (crc << 1) ^ 0x13100 : crc << 1;
  if (crc >> 8 !== bytes[at + 2]) throw BAD_CHECKSUM;
  return word / 65535;
}

function readResult(i2c: I2C, address: number): Reading {
  const bytes = i2c.readFrom(address, 6);
  const celsius = -45 + 175 * checkedWord(bytes, 0);
  const humidity = 100 * checkedWord(bytes, 3);
  return { celsius: Math.round(celsius * 10) / 10, humidity: Math.round(humidity) };
}

/** A Sensirion SHT30, SHT31 or SHT35: temperature and humidity on I2C. */
export function sht3x(options: Sht3xOptions): Thermometer {
  const name = options.name ?? "sensor";
  const address = options.address ?? 0x44;
  if (typeof virtualPart === "function")
    virtualPart({ kind: "sht3x", name, address, bus: options.i2c === I2C1 ? "I2C1" : "I2C2" });

  // The sensor refuses a command while it measures, so callers at the same time share one measurement.
  let measurement: Promise<Reading> | undefined;
  let startedAt = 0;
  const getState = () => {
    if (measurement && Math.abs(getTime() - startedAt) < GIVE_UP_S) return measurement;
    startedAt = getTime();
    return (measurement = new Promise<void>((resolve) => {
      options.i2c.writeTo(address, MEASURE);
      setTimeout(resolve, MEASURE_MS);
    })
      .then(() => readResult(options.i2c, address))
      .then(
        (reading) => {
          measurement = undefined;
          return reading;
        },
        (error) => {
          measurement = undefined;
          throw new Error(
            `The ${name} ${error === BAD_CHECKSUM ? error : "does not answer on I2C"}: check its wiring`,
          );
        },
      ));
  };

  if (options.tools !== false)
    McpServer.GetInstance().AddTool(
      `self.${name}.get_temperature`,
      `Measure the temperature at the ${name} in degrees Celsius, and the relative humidity in per cent.`,
      PropertyList(),
      getState,
      { annotations: { readOnlyHint: true } },
    );
  return (parts[name] = { getState });
}
