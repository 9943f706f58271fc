import { SESSION_ID, webSocketBackend } from "../support/backend";
import { describeOnRuntimes, start } from "../support/board";
import { linkSecret, listNames } from "../transports/app";
import { closing } from "./closing";
import { deviceApp } from "./device-app";

const UUID = /^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/;

describeOnRuntimes("xiaozhiWebSocket", (runtime) => {
  async function connect(link: object = {}, timeScale = 1) {
    const backend = await closing(webSocketBackend("device"));
    const secrets = linkSecret({ url: backend.url, ...link });
    const board = await start(runtime, deviceApp("xiaozhiWebSocket"), {
      secrets,
      timeScale,
      mac: "A0:B1:C2:D3:E4:F5",
    });
    return { backend, board, peer: await backend.peers.take() };
  }

  it("introduces itself as the firmware does, the same after a restart", async () => {
    const { backend, board, peer } = await connect({ token: "s3cret\r\n" });
    expect(peer.request.headers).toMatchObject({
      authorization: "Bearer s3cret",
      connection: "Upgrade",
      "protocol-version": "1",
      "device-id": "a0:b1:c2:d3:e4:f5",
      "client-id": expect.stringMatching(UUID),
    });
    expect(await peer.greet()).toEqual({
      type: "hello",
      version: 1,
      transport: "websocket",
      features: { mcp: true },
      audio_params: { format: "opus", sample_rate: 16000, channels: 1, frame_duration: 60 },
    });
    await board.restart();
    expect((await backend.peers.take()).request.headers["client-id"]).toBe(peer.request.headers["client-id"]);
  });

  it.each([
    ["", undefined],
    ["Basic abc", "Basic abc"],
  ])("sends the token %j as %j", async (token, header) => {
    expect((await connect({ token })).peer.request.headers.authorization).toBe(header);
  });

  it("refuses a token that would add a header", async () => {
    const { url } = await closing(webSocketBackend("device"));
    const board = await start(runtime, deviceApp("xiaozhiWebSocket"), {
      secrets: linkSecret({ url, token: "s3cret\r\nX: y" }),
    });
    expect(await board.waitForLog("line break")).not.toContain("s3cret");
  });

  it("answers initialize before the hello, and names the session after it", async () => {
    const { peer } = await connect();
    expect((await peer.rpc.request("initialize", {})).result.serverInfo).toBeDefined();
    await peer.greet();
    await peer.rpc.request("ping");
    const envelopes = peer.heard.all.filter(({ type }) => type === "mcp");
    expect(envelopes.map((envelope) => envelope.session_id)).toEqual([undefined, SESSION_ID]);
  });

  it("answers a call among audio frames, and hands the conversation to the app", async () => {
    const { board, peer } = await connect();
    await peer.greet();
    for (let count = 0; count < 50; count++) peer.socket.send(Buffer.alloc(120, count));
    const reply = peer.rpc.text("self.test.echo", { text: "mcp" });
    peer.sendText('{"type": "tts", "state": "sentence_start", "text": "\\u4e22\\ud83d\\ude00"}');
    peer.sendText('{"type": "stt", "text": "mcp"}');
    peer.socket.send(Buffer.alloc(120));
    expect(await reply).toBe("mcp");
    await board.waitForLog("tts 丢😀");
    await board.waitForLog("stt mcp");
  });

  it("answers a ping during a 15 s tool, and keeps the link alive meanwhile", async () => {
    const { peer } = await connect({}, 5);
    await peer.greet();
    const slow = peer.rpc.text("self.test.sleep", { count: 15_000 });
    await peer.rpc.request("ping");
    expect(peer.rpc.messages).toHaveLength(1);
    expect(await slow).toBe("awake");
    expect(await peer.heard.take(({ type }) => type === "ping")).toEqual({ type: "ping" });
  });

  it("shows user-only tools to the console alone", async () => {
    const { peer } = await connect();
    expect(await listNames(peer.rpc)).not.toContain("self.test.owner");
    expect(await listNames(peer.rpc, { withUserTools: true })).toContain("self.test.owner");
  });

  it("sends notifications, and starts a conversation once the backend has said hello", async () => {
    const { peer } = await connect({}, 4);
    const said = peer.rpc.text("self.test.say", { text: '门"开"了' });
    expect(await peer.rpc.text("self.test.tell", { count: 1 })).toBe("true");
    expect(peer.rpc.messages[0]).toEqual({
      jsonrpc: "2.0",
      method: "notifications/state_changed",
      params: { state: "门" },
    });
    await peer.greet();
    expect(await peer.heard.take(({ type }) => type === "listen")).toEqual({
      session_id: SESSION_ID,
      type: "listen",
      state: "detect",
      text: '门"开"了',
    });
    expect(await said).toBe("true");
  });

  it("reports a failed login, and a backend that never says hello", async () => {
    const { backend, board, peer } = await connect({ keepAliveMs: 60_000 }, 40);
    peer.sendText("认证失败");
    await board.waitForLog("bad token");
    await board.waitForLog("did not answer the hello");
    expect(await backend.peers.take()).not.toBe(peer);
  });
});
