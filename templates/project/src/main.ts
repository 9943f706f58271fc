import { acceptUpdates, McpServer, Property, PropertyList, kPropertyTypeString } from "espruino-mcp";
import { http } from "espruino-mcp/http";
import "./board";

const server = McpServer.GetInstance();

server.AddTool(
  "self.greeter.say_hello",
  "Greets somebody by name",
  PropertyList([Property("name", kPropertyTypeString, "world", "Who to greet")]),
  ({ name }) => `Hello, ${name}!`,
);

// Joins the Wi-Fi that .env names, and serves http://BOARD:8080/mcp to clients that send MCP_TOKEN.
server.Connect(http());

// Lets `npm run flash -- --port BOARD` replace this app over Wi-Fi, with one that UPDATE_KEY has signed.
acceptUpdates();
