import { noisyJpeg, show } from "../drivers/photos";
import { httpBackend, webSocketBackend } from "../support/backend";
import { buildSource, describeOnRuntimes, type Rpc, start, type TestBoard } from "../support/board";
import { closing } from "./closing";

const TAKE_PHOTO = "self.camera.take_photo";
const CAMERA = "SPI1.setup({ sck: D18, miso: D19, mosi: D23 }); arducamMega({ spi: SPI1, cs: D27 });";
const app = (factory = "xiaozhiWebSocket", parts = CAMERA) =>
  buildSource(`
    import { McpServer, secret } from "espruino-mcp";
    import { arducamMega } from "espruino-mcp/drivers";
    import { ${factory} } from "espruino-mcp/xiaozhi";
    ${parts}
    McpServer.GetInstance().Connect(${factory}({ url: secret("BACKEND") }));`);

it("keeps vision's code only in an app with both a camera and a device transport", async () => {
  const builds = await Promise.all([app(), app("xiaozhiWebSocket", ""), app("xiaozhiEndpoint")]);
  expect(builds.map(({ script }) => script.includes("multipart/form-data"))).toEqual([true, false, false]);
});

describeOnRuntimes("vision", (runtime) => {
  let backend: Awaited<ReturnType<typeof webSocketBackend>>;
  let board: TestBoard;
  let rpc: Rpc;
  beforeAll(async () => {
    backend = await webSocketBackend("device");
    board = await start(runtime, app(), { secrets: { BACKEND: backend.url }, mac: "a0:b1:c2:d3:e4:f5" });
    const peer = await backend.peers.take();
    await peer.greet();
    rpc = peer.rpc;
    show(board, noisyJpeg(32));
  });
  afterAll(() => backend.close());

  const offer = (url: string) =>
    rpc.request("initialize", { capabilities: { vision: { url, token: "s3cret" } } });
  async function visionServer() {
    const server = await closing(httpBackend());
    await offer(`${server.url}/mcp/vision/explain`);
    return server;
  }

  it("returns the image itself before the backend has given a URL", async () => {
    expect((await rpc.call(TAKE_PHOTO)).content).toMatchObject([{ type: "image", mimeType: "image/jpeg" }]);
  });

  it("streams a photo larger than its memory after the question, and returns the answer unchanged", async () => {
    const { exchanges } = await visionServer();
    const photo = noisyJpeg(200);
    expect(photo.length).toBeGreaterThan(40_000);
    show(board, photo);
    const question = '这是"什么"？\r\n--';
    const result = rpc.text(TAKE_PHOTO, { question });
    const { request, response, body } = await exchanges.take();
    expect(request.headers).toMatchObject({
      authorization: "Bearer s3cret",
      "device-id": "a0:b1:c2:d3:e4:f5",
      "client-id": backend.peers.all[0].request.headers["client-id"],
    });
    const headers = { "content-type": request.headers["content-type"]! };
    const form = await new Response(new Uint8Array(await body()), { headers }).formData();
    const file = form.get("file") as File;
    expect([...form.keys(), form.get("question"), file.name, file.type]).toEqual([
      "question",
      "file",
      question,
      "camera.jpg",
      "image/jpeg",
    ]);
    expect(photo.equals(Buffer.from(await file.arrayBuffer()))).toBe(true);
    const answer = '{"success": true, "action":"RESPONSE","response":"\\u4e22了一只猫"}';
    response.end(answer);
    expect(await result).toBe(answer);
  });

  it("gives exactly one error when the server closes during the upload", async () => {
    const { exchanges } = await visionServer();
    const reply = rpc.request("tools/call", { name: TAKE_PHOTO }, "cut");
    (await exchanges.take()).request.socket.destroy();
    expect((await reply).result).toMatchObject({ isError: true, error: expect.stringContaining("closed") });
    await rpc.request("ping");
    expect(rpc.messages.filter(({ id }) => id === "cut")).toHaveLength(1);
  });

  it("closes the upload when the call is cancelled", async () => {
    const { exchanges } = await visionServer();
    rpc.request("tools/call", { name: TAKE_PHOTO }, "cancelled");
    const { socket } = (await exchanges.take()).request.resume();
    rpc.notify("notifications/cancelled", { requestId: "cancelled" });
    await new Promise((resolve) => socket.on("close", resolve));
    await rpc.request("ping");
    expect(rpc.messages.filter(({ id }) => id === "cancelled")).toEqual([]);
  });

  it.each([
    [200, { success: false, message: "图片数据为空" }, "图片数据为空"],
    [502, "Bad gateway", "HTTP 502"],
  ])("reports a failure that comes with status %d", async (status, answer, reason) => {
    const { exchanges } = await visionServer();
    show(board, noisyJpeg(32));
    const result = rpc.call(TAKE_PHOTO);
    const exchange = await exchanges.take();
    await exchange.body();
    exchange.json(answer, status);
    expect(await result).toMatchObject({ isError: true, error: expect.stringContaining(reason) });
  });

  it("refuses an https:// URL each time, so the camera is not left busy", async () => {
    await offer("https://localhost:1/explain");
    for (let round = 0; round < 2; round++)
      expect((await rpc.call(TAKE_PHOTO)).error).toMatch(/Refused TLS.*bridge/);
    expect(JSON.stringify([board.logs, rpc.messages])).not.toContain("s3cret");
  });
});
