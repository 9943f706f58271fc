const open: { close(): unknown }[] = [];

afterEach(() => Promise.all(open.splice(0).map((server) => server.close())));

/** Closes a server when the test ends. */
export async function closing<Server extends { close(): unknown }>(
  starting: Promise<Server>,
): Promise<Server> {
  const server = await starting;
  open.push(server);
  return server;
}
