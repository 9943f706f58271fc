import { once } from "node:events";
import { describeOnInterpreter, describeOnRuntimes } from "../support/board";
import { startApp } from "./setup";
import { ask, call, get, post, rpc, stateless, Wire } from "./wire";

const ping = post(rpc("ping"));
const times = <Item>(count: number, make: (index: number) => Item) =>
  Array.from({ length: count }, (_, index) => make(index));

describeOnRuntimes("HTTP limits", (runtime) => {
  it("ends silent, slow and idle connections, and keeps streams alive", async () => {
    const { port } = await startApp(runtime, {}, { timeScale: 10 });
    const [silent, slowHead, slowBody, idle, stream] = await Promise.all(
      ["", "POST /mcp", ping.slice(0, -5), ping, get({ "Mcp-Session-Id": "a" })].map((bytes) =>
        Wire.open(port, bytes),
      ),
    );
    const trickle = setInterval(() => slowHead.send("a"), 50);
    const statuses = await Promise.all(
      [silent, slowHead, slowBody, idle, stream].map(async (wire) => (await wire.response()).status),
    );
    clearInterval(trickle);
    expect(statuses).toEqual([408, 408, 408, 200, 200]);
    await Promise.all([silent.closed, slowHead.closed, slowBody.closed, idle.closed]);
    expect([await stream.block(), await stream.block()]).toEqual([":\n\n", ":\n\n"]);
  });

  it("serves clients while strangers hold every socket and send endless heads", async () => {
    const { port } = await startApp(runtime);
    for (let round = 0; round < 3; round++) {
      await Promise.all(
        times(9, () => Wire.open(port, `POST /mcp HTTP/1.1\r\nA: ${"a".repeat(round * 1900)}`)),
      );
      expect((await ask(port, post(call("echo", { text: "b".repeat(1000) })))).status).toBe(200);
    }
  });

  it("refuses at once when every socket has a call in flight, and loses none of them", async () => {
    const { board, port } = await startApp(runtime);
    const held: Wire[] = [];
    for (let tag = 0; tag < 7; tag++) {
      held.push(await Wire.open(port, post(call("hold", { tag: `${tag}` }))));
      await board.waitForLog(`holding ${tag}`);
    }
    expect(await ask(port, ping)).toMatchObject({ status: 503, fields: { "retry-after": "1" } });
    held.pop()!.socket.destroy();
    await board.waitForLog("cancelled 6");
    await ask(port, post(call("release")));
    for (const [tag, wire] of held.entries())
      expect((await wire.response()).body.result.content[0].text).toBe(`${tag}`);
  });

  it("keeps sockets for requests however many streams are asked for", async () => {
    const { port } = await startApp(runtime);
    const statuses: number[] = [];
    for (let n = 0; n < 4; n++)
      statuses.push((await (await Wire.open(port)).ask(get({ "Mcp-Session-Id": n }))).status);
    expect(statuses).toEqual([200, 200, 200, 405]);
    expect((await ask(port, stateless("subscriptions/listen", { notifications: {} }))).status).toBe(503);
    expect((await ask(port, ping)).status).toBe(200);
  });

  it("serves others beside a pipelined flood, whose answered requests are in order", async () => {
    const { port } = await startApp(runtime);
    const flood = await Wire.open(port, times(2000, (id) => post(rpc("ping", undefined, id))).join(""));
    for (let round = 0; round < 5; round++) expect((await ask(port, ping)).status).toBe(200);
    const ids: number[] = [];
    try {
      while (ids.length < 2000) ids.push((await flood.response()).body.id);
    } catch {
      // The board has closed the connection.
    }
    expect(ids.length).toBeGreaterThan(0);
    expect(ids.filter((id) => id !== undefined)).toEqual(
      times(ids.filter((id) => id !== undefined).length, (id) => id),
    );
  });

  it("frees a reply's source when its client goes", async () => {
    const { board, port } = await startApp(runtime);
    const wire = await Wire.open(port, post(call("photo", { length: 90_000_000 })));
    await once(wire.socket, "data");
    wire.socket.pause();
    expect((await ask(port, ping)).status).toBe(200);
    wire.socket.resetAndDestroy();
    await board.waitForLog("photo closed");
  });

  it("serves again after Wi-Fi was lost", async () => {
    const { board, port } = await startApp(runtime, {}, { timeScale: 10 });
    board.network.dropWifi();
    await board.waitForLog("(wifi)");
    board.network.restoreWifi();
    while (board.logs.filter(({ text }) => text.includes("Serving")).length < 2) await once(board, "log");
    expect((await ask(port, ping)).status).toBe(200);
  });
});

describeOnInterpreter("HTTP and memory", (runtime) => {
  it("loses one call to a handler that exhausts memory, and keeps its time limits", async () => {
    const { port } = await startApp(runtime, {}, { timeScale: 10 });
    const wire = await Wire.open(port);
    for (let round = 0; round < 2; round++) {
      expect((await wire.ask(post(call("exhaust")))).body.result.isError).toBe(true);
      expect((await wire.ask(ping)).status).toBe(200);
    }
    expect((await wire.ask("POST")).status).toBe(408);
  });

  it("leaks nothing, however connections end", async () => {
    const { board, port } = await startApp(runtime);
    const requests = [
      ping,
      post(rpc("tools/list")),
      post(rpc("ping"), { Authorization: "x" }),
      get(),
      stateless("subscriptions/listen", { notifications: {} }),
      post(call("photo", { length: 2000 })),
    ];
    const usedAfter = async (rounds: number) => {
      for (let round = 0; round < rounds; round++) {
        for (const request of requests) await ask(port, request);
        (await Wire.open(port, ping.slice(0, round * 7))).socket.resetAndDestroy();
      }
      await (
        await Wire.open(port, post(rpc("ping"), { Connection: "close" }))
      ).closed;
      return (await board.memory())!.used;
    };
    const before = await usedAfter(1);
    const rounds = Number(process.env.HTTP_RUNS ?? 25);
    // Counters and timers vary by a few variables.
    expect((await usedAfter(rounds)) - before).toBeLessThan(10);
  });
});
