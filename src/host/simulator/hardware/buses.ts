import type { Pins } from "./pins";

/** Whether a part's wiring fits a bus. A pin that the part leaves out fits any. */
function fits<Wiring extends object>(wiring: Wiring, bus: Wiring, keys: (keyof Wiring)[]): boolean {
  return keys.every((key) => wiring[key] === undefined || wiring[key] === bus[key]);
}

export interface I2cWiring {
  address: number;
  /** "I2C1" or "I2C2". */
  bus?: string;
  sda?: number;
  scl?: number;
}

/** A method that throws has not acknowledged. */
export interface I2cDevice {
  write(bytes: Buffer): void;
  read(count: number): Buffer;
}

export class I2cBus {
  private readonly devices: [I2cWiring, I2cDevice][] = [];

  attach(wiring: I2cWiring, device: I2cDevice): void {
    this.devices.push([wiring, device]);
  }

  find(bus: I2cWiring): I2cDevice | undefined {
    return this.devices.find(([wiring]) => fits(wiring, bus, ["address", "bus", "sda", "scl"]))?.[1];
  }
}

export interface SpiWiring {
  cs: number;
  sck?: number;
}

export interface SpiDevice {
  select?(): void;
  transfer(byte: number): number;
  deselect?(): void;
}

export class SpiBus {
  private readonly selected = new Map<SpiDevice, SpiWiring>();

  constructor(private readonly pins: Pins) {}

  attach(wiring: SpiWiring, device: SpiDevice): void {
    this.pins.onOutput(wiring.cs, (output) => {
      if (output.mode === "digital" && output.level === 0) {
        this.selected.set(device, wiring);
        device.select?.();
      } else if (this.selected.delete(device)) device.deselect?.();
    });
  }

  /** With no device selected, MISO floats high. */
  transfer(sck: number, bytes: Buffer): Buffer {
    const devices = [...this.selected].filter(([, wiring]) => (wiring.sck ?? sck) === sck);
    const exchange = (byte: number): number =>
      devices.reduce((miso, [device]) => miso & device.transfer(byte), 0xff);
    return Buffer.from(bytes.map(exchange));
  }
}

/** The board's pins, not the part's. */
export interface UartWiring {
  tx?: number;
  rx?: number;
}

export interface UartDevice {
  receive(bytes: Buffer, baud: number): void;
}

export class UartBus {
  private readonly devices: [UartWiring, UartDevice][] = [];
  /** Set by the firmware. */
  onReceive?: (wiring: UartWiring, bytes: Buffer) => void;

  attach(wiring: UartWiring, device: UartDevice): { send(bytes: Buffer): void } {
    this.devices.push([wiring, device]);
    return { send: (bytes) => this.onReceive?.(wiring, bytes) };
  }

  transmit(tx: number, bytes: Buffer, baud: number): void {
    for (const [wiring, device] of this.devices)
      if (fits(wiring, { tx }, ["tx"])) device.receive(bytes, baud);
  }
}
