import jpeg from "jpeg-js";
import { describeOnRuntimes, start, type TestBoard } from "../support/board";
import { noisyJpeg, show, takePhoto } from "./photos";
import { app, shiftClock, state } from "./rig";

const camera = `SPI1.setup({ sck: D18, miso: D19, mosi: D23 });
  const camera = arducamMega({ spi: SPI1, cs: D27, resolution: "320x240" });
  server.AddTool("self.app.drop_photo", "", PropertyList(), () => camera.takePhoto().then(() => true));`;

/** Calls `listener` with the bytes sent in each selection of the module. */
function onFrame(board: TestBoard, listener: (bytes: number[]) => void) {
  let bytes: number[] = [];
  const transfer = (byte) => (bytes.push(byte), 0xff);
  board.hardware.spi.attach(
    { cs: 27 },
    { select: () => (bytes = []), transfer, deselect: () => listener(bytes) },
  );
}

describeOnRuntimes("the ArduCAM Mega", (runtime) => {
  test("it is reset and set up once, and its JPEG decodes", async () => {
    const board = await start(runtime, app(camera));
    const writes: string[] = [];
    onFrame(board, (bytes) => bytes[0] & 0x80 && writes.push(Buffer.from(bytes).toString("hex")));
    expect(jpeg.decode(await takePhoto(board))).toMatchObject({ width: 320, height: 240 });
    expect((await takePhoto(board)).toString("base64")).toBe(state(board, "camera").jpeg);
    expect(writes).toEqual(["8740", "a001", "a103", "ab00", "8401", "8402", "8401", "8402"]);
  });

  test("a 100 KB photo arrives byte for byte", async () => {
    const board = await start(runtime, app(camera));
    const scene = noisyJpeg(300);
    expect(scene.length).toBeGreaterThan(100_000);
    show(board, scene);
    expect((await takePhoto(board)).equals(scene)).toBe(true);
  });

  test("SPI is given no string or typed array, which the firmware would send as one transfer", async () => {
    const board = await start(runtime, app(camera));
    await board.evaluate(`((send) => { global.kinds = {}; SPI1.send = function (data, cs) {
      kinds[Array.isArray(data) && data.every((item) => item.length === undefined) ? "bytes" : "block"] = true;
      return send.call(this, data, cs);
    }; })(SPI1.send)`);
    await takePhoto(board);
    expect(await board.evaluate("kinds")).toEqual({ bytes: true });
  });

  test("flipping turns the picture over, and survives a restart", async () => {
    const board = await start(runtime, app(camera));
    const skyOnTop = async () => jpeg.decode(await takePhoto(board)).data[2] > 200;
    expect(await skyOnTop()).toBe(true);
    await board.rpc.text("self.camera.set_camera_flipped");
    expect(await skyOnTop()).toBe(false);
    await board.restart();
    expect(await skyOnTop()).toBe(false);
    await board.rpc.text("self.camera.set_camera_flipped");
    expect(await skyOnTop()).toBe(true);
  });

  test.each([
    ["missing", "The camera does not answer on SPI"],
    ["stalled", "The camera did not finish taking the photo"],
    ["garbled", "The camera sent something that is not a JPEG"],
  ])("a %s module is an error, and works again afterwards", async (fault, error) => {
    const board = await start(runtime, app(camera), { timeScale: 4 });
    board.input("camera", "fault", fault);
    await expect(takePhoto(board)).rejects.toThrow(error);
    board.input("camera", "fault", "none");
    expect(jpeg.decode(await takePhoto(board)).width).toBe(320);
  });

  test("a module that drops out in mid-photo makes the result an error", async () => {
    const board = await start(runtime, app(camera));
    onFrame(board, (bytes) => bytes.length > 100 && board.input("camera", "fault", "missing"));
    await expect(takePhoto(board)).rejects.toThrow("does not answer on SPI");
  });

  test("a photo that nobody reads keeps the camera busy only for a while", async () => {
    const board = await start(runtime, app(camera));
    await board.rpc.text("self.app.drop_photo");
    await expect(takePhoto(board)).rejects.toThrow("busy with another photo");
    await shiftClock(board, 16);
    expect(jpeg.decode(await takePhoto(board)).width).toBe(320);
  });
});
