import { kPropertyTypeInteger, McpServer, Property, PropertyList, secret, sleep } from "espruino-mcp";
import { mqtt } from "espruino-mcp/mqtt";

const server = McpServer.GetInstance();

// The log outlives a restart, so it counts how often each call has run.
server.AddTool(
  "self.motor.step",
  "Moves for a number of milliseconds",
  PropertyList([Property("ticket", kPropertyTypeInteger), Property("ms", kPropertyTypeInteger, 0, 0, 1000)]),
  ({ ticket, ms }) => {
    console.log("ran " + ticket);
    return ms ? sleep(ms).then(() => ticket) : ticket;
  },
);
for (let lamp = 1; lamp < 10; lamp++) {
  const level = PropertyList([Property("level", kPropertyTypeInteger, 0, 100)]);
  server.AddTool(`self.lamp${lamp}.set_level`, `Dims lamp ${lamp}`, level, () => true);
}
server.Connect(mqtt({ id: secret("BOARD_ID") }));
