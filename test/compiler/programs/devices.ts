// What makers write round their parts: protocols, filters, displays and controllers.
import { given, later, log, program } from "../harness";

program("an NMEA sentence", () => {
  const line = given("$GPGGA,123519,4807.038,N,01131.000,W,1,08,0.9,545.4,M,,M,,*47");
  const [body, sum] = line.slice(1).split("*");
  const checksum = [...body].reduce((total, char) => total ^ char.charCodeAt(0), 0);
  const [, time, latitude, north, longitude, east, , satellites] = body.split(",");
  const degrees = (text: string, side: string) => {
    const value = parseFloat(text);
    return (Math.floor(value / 100) + (value % 100) / 60) * ("SW".includes(side) ? -1 : 1);
  };
  log(checksum.toString(16).toUpperCase().padStart(2, "0"), sum, time.match(/\d\d/g)?.join(":"));
  log(degrees(latitude, north).toFixed(4), degrees(longitude, east).toFixed(4), parseInt(satellites));
});
program("a Modbus frame", () => {
  function crc16(bytes: Uint8Array): number {
    let crc = 0xffff;
    for (const byte of bytes) {
      crc ^= byte;
      for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? (crc >>> 1) ^ 0xa001 : crc >>> 1;
    }
    return crc;
  }
  const frame = new Uint8Array(8);
  const view = new DataView(frame.buffer);
  frame.set(given([1, 3]));
  view.setUint16(2, 0x6b);
  view.setInt16(4, -3);
  view.setUint16(6, crc16(frame.subarray(0, -2)), true);
  log(Array.from(frame, (byte) => byte.toString(16).padStart(2, "0")).join(" "), view.getInt16(4));
  log(crc16(frame), view.getUint32(4), frame.indexOf(3), frame.byteLength);
});
program("CRC-32 and a hash", () => {
  let crc = -1;
  let hash = 2166136261;
  for (const char of given("123456789")) {
    crc ^= char.charCodeAt(0);
    for (let bit = 8; bit--;) crc = (crc >>> 1) ^ (0xedb88320 & -(crc & 1));
    hash = Math.imul(hash ^ char.charCodeAt(0), 16777619) >>> 0;
  }
  log((~crc >>> 0).toString(16), hash, hash % 1000, hash.toString(2).length, hash / 2 ** 32 < 1);
});
program("signed readings from registers", () => {
  const [high, low, extra] = given([0xfe, 0x0c, 0x80]);
  const raw = (high << 8) | low;
  log((raw << 16) >> 16, raw > 32767 ? raw - 65536 : raw, (high << 24) | extra, ((high << 24) | extra) >>> 0);
  log(new Int16Array([raw])[0], (-raw).toString(16), -raw % 7, ~~(-raw / 7), raw * raw * 4, 0b1010 | 0o17);
  log(
    parseInt(given("ffffffff"), 16),
    parseInt(given("-12px")),
    parseInt(given("0x1F")),
    parseInt(given("")),
  );
});
program("a moving median", () => {
  class Window {
    private readonly values: number[] = [];
    constructor(private readonly size = 3) {}
    add(value: number): this {
      if (this.values.push(value) > this.size) this.values.shift();
      return this;
    }
    get median(): number {
      return [...this.values].sort((a, b) => a - b)[this.values.length >> 1];
    }
    get range(): [number, number] {
      return [Math.min(...this.values), Math.max(...this.values)];
    }
  }
  const window = new Window();
  log(window.median, window.range.map(String));
  log(
    given([5, 90, 6, 7, -40, 8]).map((value) => window.add(value).median),
    window.range,
  );
});
program("a PID controller", () => {
  const clamp = (value: number, low = -1, high = 1) => Math.min(high, Math.max(low, value));
  function pid({ kp, ki = 0, kd = 0 }: { kp: number; ki?: number; kd?: number }) {
    let sum = 0;
    let last: number | null = null;
    return (error: number, dt: number) => {
      sum = clamp(sum + error * dt);
      const slope = last === null ? 0 : (error - last) / dt;
      last = error;
      return clamp(kp * error + ki * sum + kd * slope, 0);
    };
  }
  const step = pid(given({ kp: 0.25, ki: 0.5 }));
  let heat = 18;
  for (let tick = 0; tick < 6; tick++) log((heat += step(21 - heat, 0.5) - 0.125).toFixed(2));
  log(clamp(given(NaN)), Math.max(given(NaN), 1), Math.round(given(-2.5)), Math.abs(given(-0.5)));
});
program("colours", () => {
  const fromHex = (text: string) => [1, 3, 5].map((at) => parseInt(text.substring(at, at + 2), 16));
  const toHex = (rgb: number[]) => "#" + rgb.map((part) => ("0" + part.toString(16)).slice(-2)).join("");
  const mix = (from: number[], to: number[], share: number) =>
    from.map((part, index) => Math.round(part + (to[index] - part) * share));
  log(
    toHex(mix(fromHex(given("#FF8000")), fromHex("#0010ff"), 0.25)),
    /^#[0-9a-f]{6}$/i.test(given("#12aBcD")),
  );
  const pixels = new Uint8ClampedArray(given([300, -5, 127.4]));
  log(pixels.join(), new Uint8Array(given([300, -5, 127.6])).join(), pixels.map((part) => part * 2).join());
  log(new Array(3).fill(0).map((_, index) => Math.round(255 * (index / 2) ** 2.2)));
});
program("a frame buffer", () => {
  const rows = Array.from({ length: 3 }, () => new Array<boolean>(4).fill(false));
  for (const [x, y] of given([
    [0, 0],
    [3, 2],
    [1, 1],
  ]))
    rows[y][x] = true;
  const neighbours = (x: number, y: number) =>
    [-1, 0, 1].flatMap((dy) => [-1, 0, 1].filter((dx) => (dx || dy) && rows[y + dy]?.[x + dx])).length;
  log(
    rows.map((row) => row.map((on) => (on ? "#" : ".")).join("")).join("/"),
    neighbours(0, 1),
    neighbours(3, 0),
  );
  log(rows[0].map((_, x) => rows.reduce((byte, row, y) => byte | (+row[x] << y), 0)));
});
program("a state machine", () => {
  enum State {
    Idle,
    Filling = 10,
    Draining,
  }
  type Input = { kind: "start"; litres: number } | { kind: "full" | "empty" };
  const next: Record<State, (input: Input) => State | undefined> = {
    [State.Idle]: (input) => (input.kind === "start" && input.litres > 0 ? State.Filling : undefined),
    [State.Filling]: ({ kind }) => (kind === "full" ? State.Draining : undefined),
    [State.Draining]: ({ kind }) => (kind === "empty" ? State.Idle : undefined),
  };
  let state = State.Idle;
  for (const input of given<Input[]>([{ kind: "full" }, { kind: "start", litres: 2 }, { kind: "full" }]))
    log(State[(state = next[state](input) ?? state)]);
  log(
    Object.keys(State).filter((key) => isNaN(Number(key))),
    10 in State,
    Object.keys(next),
  );
});
program("lines from a modem", () => {
  let buffer = "";
  const replies: Record<string, string[]> = {};
  function receive(data: string) {
    buffer += data;
    let end: number;
    while ((end = buffer.indexOf("\r\n")) !== -1) {
      const line = buffer.slice(0, end).trim();
      buffer = buffer.slice(end + 2);
      const match = /^\+(\w+): *(.*)$/.exec(line);
      if (match) (replies[match[1].toLowerCase()] ??= []).push(...match[2].replace(/"/g, "").split(","));
      else if (line) log(line.startsWith("OK") || line.endsWith("ERROR"));
    }
  }
  given(["\r\n+CS", "Q: 21,0\r", '\n+COPS: 0,"Net"\r\nOK\r\n+C']).forEach(receive);
  log(replies, buffer);
});
program("retrying a sensor with a time limit", async () => {
  class SensorError extends Error {
    constructor(readonly code: number) {
      super(`sensor failed with ${code}`);
      this.name = "SensorError";
    }
  }
  let attempts = 0;
  async function read(): Promise<number> {
    if (++attempts === 1) throw new SensorError(5);
    return attempts === 2 ? new Promise(() => {}) : later(21.5);
  }
  function limited<Value>(work: Promise<Value>, ms: number): Promise<Value> {
    let timer: number;
    const limit = new Promise<never>((_, reject) => {
      timer = setTimeout(() => reject(new Error("timed out")), ms);
    });
    return Promise.race([work, limit]).finally(() => clearTimeout(timer));
  }
  for (let left = 3; left > 0; left--) {
    try {
      log(await limited(read(), attempts === 2 ? 5 : 60_000));
      break;
    } catch (error) {
      log(error instanceof SensorError ? error.code : (error as Error).message, `${error}`);
    }
  }
});
program("one user of a bus at a time", async () => {
  let queue: Promise<unknown> = Promise.resolve();
  function exclusive<Value>(job: () => Promise<Value>): Promise<Value> {
    const result = queue.then(job);
    queue = result.catch(() => {});
    return result;
  }
  const results = await Promise.allSettled(
    given([3, 0, 1]).map((address) =>
      exclusive(async () => {
        log(`start ${address}`);
        await later(0, address);
        if (!address) throw "no reply";
        return address * 2;
      }),
    ),
  );
  log(results);
});
program("distances and a square grid", () => {
  const squares = Array.from({ length: 200 }, (_, side) => side * side);
  log(
    squares.every((area, side) => Math.sqrt(area) === side),
    Math.floor(given(64) ** 0.5),
    Math.hypot(given(3), 4) === 5,
  );
  log(given([2, 0.25, -1, Infinity]).map((value) => Math.sqrt(value).toFixed(8)));
});
