import { once } from "node:events";
import { get } from "node:http";
import { WebSocket } from "ws";
import { servePage } from "../../src/host/dev/web-server";

let server, host;

beforeAll(async () => {
  server = await servePage(0, (socket) => socket.close());
  host = new URL(server.url).host;
});
afterAll(() => server.close());

async function request(path, headers = {}) {
  const [response] = await once(get(server.url, { path, headers }), "response");
  return response.resume();
}

/** The HTTP status of the answer to a WebSocket's opening. */
function upgradeStatus(headers) {
  return new Promise((resolve) => {
    new WebSocket(`${server.url}socket`, { headers })
      .on("open", () => resolve(101))
      .on("unexpected-response", (_request, response) => resolve(response.resume().statusCode));
  });
}

test("serves the page on loopback, and lets no site frame it or add script", async () => {
  const { statusCode, headers } = await request("/?from=a-bookmark");
  expect([new URL(server.url).hostname, statusCode]).toEqual(["127.0.0.1", 200]);
  expect(headers["content-security-policy"]).toMatch(/^default-src 'self';.*frame-ancestors 'none'/);
});

test.each(["/../package.json", "/..%2f..%2fpackage.json", "/main.tsx"])("has nothing at %s", async (path) => {
  expect((await request(path)).statusCode).toBe(404);
});

test.each(["other.test", "localhost.other.test:5280"])(
  "refuses the name %s, pointed at loopback",
  async (name) => {
    expect((await request("/", { host: name })).statusCode).toBe(403);
    expect(await upgradeStatus({ host: name, origin: `http://${name}` })).toBe(403);
  },
);

test("opens its socket to its own page, also through a forwarded port", async () => {
  expect(await upgradeStatus({ origin: `http://${host}` })).toBe(101);
  expect(await upgradeStatus({ host: "localhost:9", origin: "http://localhost:9" })).toBe(101);
});

test.each([{ origin: "http://other.test" }, { origin: "http://127.0.0.1:1" }, { origin: "null" }, {}])(
  "refuses a socket with the headers %j",
  async (headers) => expect(await upgradeStatus(headers)).toBe(403),
);

test("names a port that is taken", async () => {
  const port = Number(new URL(server.url).port);
  await expect(servePage(port, () => {})).rejects.toThrow(`Cannot serve the page on port ${port}`);
});
