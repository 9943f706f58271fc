import { McpServer, Property, PropertyList, kPropertyTypeInteger } from "../index";
import { loadSetting, saveSetting } from "../platform/settings";
import { parts, type PartOptions } from "./part";

export interface LedStripOptions extends PartOptions {
  pin: Pin;
  /** How many LEDs are chained, 8 unless given. */
  count?: number;
}

type Color = { red: number; green: number; blue: number };

export interface LedStrip {
  /** From 0 to 8: colours are scaled to (2^level - 1) / 255. It is stored. */
  setBrightness(args: { level: number }): boolean;
  setSingleColor(args: Color & { index: number }): boolean;
  setAllColor(color: Color): boolean;
  blink(args: Color & { interval: number }): boolean;
  scroll(args: Color & { length: number; interval: number }): boolean;
  getState(): { brightness: number };
}

/** A faster effect would take the interpreter's time and look no different. */
const MIN_INTERVAL_MS = 20;
/** What the LEDs outside a scrolling band show, as in xiaozhi. */
const BACKGROUND = "\x04\x04\x04";

/** A strip of WS2812 LEDs, with a colour each and two effects. It starts dark. */
export function ledStrip(options: LedStripOptions): LedStrip {
  const name = options.name ?? "led_strip";
  const count = options.count ?? 8;
  if (typeof virtualPart === "function") virtualPart({ kind: "ws2812", name, pin: options.pin, count });

  let level = loadSetting<number>(name + ".brightness") ?? 4;
  // Three bytes an LED, in the WS2812's order: `pattern` as asked for, `frame` at the brightness in force.
  let pattern = "";
  let frame = "";
  let effect: number | undefined;

  const pixel = (color: Color) => String.fromCharCode(color.green, color.red, color.blue);
  const write = (bytes: string) => require("neopixel").write(options.pin, bytes);
  const render = () => {
    const top = (1 << level) - 1;
    // Rounding up keeps a dim colour lit.
    write((frame = E.toString(E.toUint8Array(pattern).map((byte) => (byte * top + 254) / 255))));
    return true;
  };
  const show = (bytes: string, step?: () => void, interval?: number) => {
    if (effect) clearInterval(effect);
    effect = step && setInterval(step, Math.max(interval!, MIN_INTERVAL_MS));
    pattern = bytes;
    return render();
  };

  const part: LedStrip = {
    setBrightness: (args) => {
      saveSetting(name + ".brightness", E.clip(args.level, 0, 8));
      level = E.clip(args.level, 0, 8);
      return render();
    },
    setSingleColor: (args) => {
      if (!(args.index >= 0 && args.index < count)) throw new Error("The strip has no LED " + args.index);
      return show(pattern.substr(0, args.index * 3) + pixel(args) + pattern.substr(args.index * 3 + 3));
    },
    setAllColor: (color) => show(pixel(color).repeat(count)),
    blink: (args) => {
      let lit = true;
      const step = () => write((lit = !lit) ? frame : "\x00\x00\x00".repeat(count));
      return show(pixel(args).repeat(count), step, args.interval);
    },
    scroll: (args) => {
      const length = E.clip(args.length, 1, count);
      const step = () => write((frame = frame.substr(-3) + frame.substr(0, frame.length - 3)));
      return show(pixel(args).repeat(length) + BACKGROUND.repeat(count - length), step, args.interval);
    },
    getState: () => ({ brightness: level }),
  };
  show("\x00\x00\x00".repeat(count));

  if (options.tools !== false) {
    const server = McpServer.GetInstance();
    server.AddTool(
      `self.${name}.get_brightness`,
      `Get the brightness of the ${name}, from 0 to 8.`,
      PropertyList(),
      () => level,
      { annotations: { readOnlyHint: true } },
    );
    server.AddTool(
      `self.${name}.set_brightness`,
      `Set the brightness of the ${name}. Each level doubles it.`,
      PropertyList([Property("level", kPropertyTypeInteger, 0, 8)]),
      part.setBrightness,
    );
    server.AddTool(
      `self.${name}.set_single_color`,
      `Set the colour of one LED of the ${name}. It ends any effect.`,
      PropertyList([
        Property("index", kPropertyTypeInteger, 0, count - 1),
        Property("red", kPropertyTypeInteger, 0, 255),
        Property("green", kPropertyTypeInteger, 0, 255),
        Property("blue", kPropertyTypeInteger, 0, 255),
      ]),
      part.setSingleColor,
    );
    server.AddTool(
      `self.${name}.set_all_color`,
      `Set the colour of every LED of the ${name}. It ends any effect; black turns the LEDs off.`,
      PropertyList([
        Property("red", kPropertyTypeInteger, 0, 255),
        Property("green", kPropertyTypeInteger, 0, 255),
        Property("blue", kPropertyTypeInteger, 0, 255),
      ]),
      part.setAllColor,
    );
    server.AddTool(
      `self.${name}.blink`,
      `Blink the ${name} until its colour is next set.`,
      PropertyList([
        Property("red", kPropertyTypeInteger, 0, 255),
        Property("green", kPropertyTypeInteger, 0, 255),
        Property("blue", kPropertyTypeInteger, 0, 255),
        Property("interval", kPropertyTypeInteger, 0, 1000, "Milliseconds between on and off"),
      ]),
      part.blink,
    );
    server.AddTool(
      `self.${name}.scroll`,
      `Run a band of colour along the ${name} until its colour is next set.`,
      PropertyList([
        Property("red", kPropertyTypeInteger, 0, 255),
        Property("green", kPropertyTypeInteger, 0, 255),
        Property("blue", kPropertyTypeInteger, 0, 255),
        Property("length", kPropertyTypeInteger, 1, Math.max(count - 1, 1), "LEDs in the band"),
        Property("interval", kPropertyTypeInteger, 0, 1000, "Milliseconds between steps"),
      ]),
      part.scroll,
    );
  }
  return (parts[name] = part);
}
