import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { once } from "node:events";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { findProgram } from "../../src/host/simulator/interpreter/find";
import { DevProcess } from "./dev-process";

const executablePath = process.env.CHROMIUM_BIN || findProgram("chromium") || findProgram("google-chrome");
const source = readFileSync(join(__dirname, "page-app.ts"), "utf8");

(executablePath ? describe : describe.skip)("the dev page in Chromium (on PATH, or CHROMIUM_BIN)", () => {
  let dev, browser, page, complaints;

  beforeAll(async () => {
    dev = await DevProcess.start({ "main.ts": source });
    browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
    page = await browser.newPage();
    page.setDefaultTimeout(60_000);
    page.on("pageerror", (error) => complaints.push(error.message));
    page.on("console", (message) => complaints.push(message.text()));
  });
  afterAll(() => Promise.all([browser?.close(), dev?.stop()]));

  beforeEach(async () => {
    complaints = [];
    await page.goto(dev.url);
    await page.getByText("Running", { exact: true }).waitFor();
  });
  afterEach(() => expect(complaints).toEqual([]));

  const part = (id) => page.getByRole("figure", { name: id, exact: true });
  const log = (title) => page.getByRole("list", { name: `${title} entries` });
  const shows = (locator, text) => locator.getByText(text).first().waitFor();

  async function open(name) {
    await page.getByRole("region", { name: "Tools" }).getByText(name, { exact: true }).click();
    return page.getByRole("form", { name });
  }

  async function submit(form) {
    await form.getByRole("button", { name: "Call" }).click();
    await form.locator('[aria-busy="false"] .result').waitFor();
    return form.locator(".result");
  }

  async function call(name, fields = {}) {
    const form = await open(name);
    for (const [label, value] of Object.entries(fields))
      await form.getByLabel(label, { exact: true }).fill(value);
    return submit(form);
  }

  test("calls a tool by keyboard alone, lights the LED and logs the exchange with its time", async () => {
    const { keyboard } = page;
    await keyboard.press("/");
    await keyboard.type("set_rgb");
    for (const key of ["Tab", "Enter", "Tab", "2", "5", "5", "Tab", "Tab", "ArrowUp", "Enter"]) {
      await keyboard.press(key);
    }
    await shows(part("light"), "255, 0, 1");
    const color = await part("light")
      .locator("i")
      .evaluate((led) => getComputedStyle(led).backgroundColor);
    expect(color).toBe("rgb(255, 0, 21)");
    await shows(log("JSON-RPC").getByRole("listitem").filter({ hasText: "set_rgb" }), /^[\d.]+ m?s$/);
  });

  test("makes a form from each kind of property", async () => {
    const form = await open("self.test.echo");
    const echo = async () => JSON.parse(await (await submit(form)).locator("pre").textContent());
    expect(await echo()).toEqual({ count: 1, on: false, text: "a default", mode: "slow", list: [] });
    await form.getByLabel("on", { exact: true }).selectOption("true");
    await form.getByLabel("mode").selectOption("fast");
    await form.getByLabel("text").fill("");
    await form.getByLabel("list").fill("[1, 2]");
    await form.getByLabel("extra").fill("0");
    expect(await echo()).toEqual({ count: 1, on: true, text: "", mode: "fast", list: [1, 2], extra: 0 });
  });

  test("shows the board's own refusal of an argument", async () => {
    expect(await (await call("self.test.echo", { count: "10" })).textContent()).toMatch(/^Error.*count.*9/);
  });

  test("shows text from the board as text", async () => {
    const result = await call("self.test.markup");
    await shows(log("Console"), '<b id="markup">太字</b>');
    expect(await result.textContent()).toContain('<b id="markup">太字</b>');
    expect(await page.locator('#markup, img[src="x"]').count()).toBe(0);
  });

  test("cancels a call", async () => {
    const form = await open("self.test.hang");
    await form.getByRole("button", { name: "Call" }).click();
    await form.getByRole("button", { name: "Cancel" }).click();
    await shows(log("Console"), "cancelled");
    expect(await form.locator(".result pre").textContent()).toBe("The call was cancelled.");
  });

  test("draws the lamp, the servo, the display and the photo", async () => {
    await call("self.lamp.turn_on");
    await part("lamp").locator(".lit").waitFor();
    await call("self.servo.set_angle", { angle: "135" });
    await shows(part("servo"), /13[456]°/);
    expect(
      parseFloat(
        await part("servo")
          .locator(".moving")
          .evaluate(({ style }) => style.rotate),
      ),
    ).toBeCloseTo(45, -0.5);
    await call("self.display.show_text", { text: "Hello" });
    await shows(part("display"), "Hello");
    const lit = (canvas) => canvas.getContext("2d").getImageData(0, 0, 128, 64).data.some(Boolean);
    expect(await part("display").locator("canvas").evaluate(lit)).toBe(true);
    const result = await call("self.camera.take_photo", { question: "What is there?" });
    for (const image of [result.getByRole("img"), part("camera").getByRole("img")]) {
      expect(await image.evaluate((image) => image.decode().then(() => image.naturalWidth))).toBeGreaterThan(
        0,
      );
    }
  });

  test("holds the button down for as long as a key is, and warms the sensor", async () => {
    await page.getByRole("button", { name: "Press button" }).focus();
    await page.keyboard.down("Space");
    await shows(log("Console"), /^down$/);
    expect(await log("Console").getByText(/^up$/).count()).toBe(0);
    await page.keyboard.up("Space");
    await shows(log("Console"), /^up$/);

    await page.getByRole("slider", { name: "Temperature" }).fill("31.5");
    await shows(part("sensor").locator("figcaption"), "31.5 °C");
    expect(await (await call("self.sensor.get_temperature")).textContent()).toContain("31.5");
  });

  test("shows and drives pins that have no driver", async () => {
    const form = await open("self.test.pins");
    await submit(form);
    await shows(part("D23"), "25% at 100 Hz");
    await page.getByRole("switch", { name: "D19 is high" }).click();
    await page.getByRole("slider", { name: "Level of D34" }).fill("50");
    expect(await (await submit(form)).locator("pre").textContent()).toBe('{"level":1,"analog":0.5}');
  });

  test("shows a build error over a board that still answers, then opens the new tool and keeps typed values", async () => {
    const form = await open("self.test.echo");
    await form.getByLabel("text").fill("typed");
    dev.save(`${source}\nconst wrong: number = "<i>text</i>";`);
    await shows(page.getByRole("alert"), '"<i>text</i>"');
    expect(await (await submit(form)).textContent()).toContain("typed");
    dev.save(source.replace("self.test.hang", "self.test.added"));
    await page.getByRole("form", { name: "self.test.added" }).waitFor();
    expect(await page.getByRole("alert").count()).toBe(0);
    expect(await form.getByLabel("text").inputValue()).toBe("typed");
  });

  test("cannot be driven by a page from another origin", async () => {
    const site = createServer((_request, response) => response.end("another site")).listen(0, "127.0.0.1");
    await once(site, "listening");
    const other = await browser.newPage();
    await other.goto(`http://127.0.0.1:${site.address().port}/`);
    const outcome = await other.evaluate(`new Promise((resolve) => {
      const socket = new WebSocket("${dev.url.replace("http", "ws")}socket");
      socket.onopen = socket.onerror = ({ type }) => resolve(type);
    })`);
    await other.close();
    site.close().closeAllConnections();
    expect(outcome).toBe("error");
  });
});
