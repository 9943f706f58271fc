import { useRigs } from "../flash/rig";
import { describeOnInterpreter } from "../support/board";
import { appWith, DevProcess, PageSocket, tool } from "./dev-process";

describeOnInterpreter("dev --port", () => {
  const startRig = useRigs();
  let dev;
  afterEach(() => dev?.stop());

  test("flashes the board on each save, and calls its tools", async () => {
    const rig = await startRig();
    dev = await DevProcess.start({ "main.ts": appWith(tool("self.a.one", '"一"')) }, ["--port", rig.port]);
    const page = new PageSocket(dev.url);
    await page.serves("self.a.one");
    expect(page.state).toMatchObject({ virtual: false, target: rig.port });
    expect(await page.call("self.a.one")).toBe("一");

    dev.save(appWith(tool("self.a.two", 'console.log("from the board")')));
    await page.serves("self.a.two");
    await page.call("self.a.two");
    await page.until(() => page.lines.includes("from the board"));

    rig.sockets.forEach((socket) => socket.destroy());
    await page.until(({ boardError }) => boardError);
    expect(page.state.boardError).toContain("disconnected");
    page.send({ type: "restart" });
    await page.serves("self.a.two");
    expect(await dev.stop()).toBe(0);
  });
});
