/* global E */
// xiaozhi's McpServer as one would first port it: tools as objects, JSON.stringify for each request, and
// masking byte by byte. It has none of this project's guards, and garbles text beyond ASCII.
const tools = [];

function Property(name, type, minimum, maximum) {
  return { name, type, minimum, maximum };
}

function addTool(name, description, properties, callback) {
  tools.push({ name, description, properties, callback });
}

function toolJson(tool) {
  const properties = {};
  for (const each of tool.properties)
    properties[each.name] = { type: each.type, minimum: each.minimum, maximum: each.maximum };
  const required = tool.properties.map((each) => each.name);
  return {
    name: tool.name,
    description: tool.description,
    inputSchema: { type: "object", properties, required },
  };
}

function callTool(params) {
  const tool = tools.find((each) => each.name === params.name);
  if (!tool) throw new Error("Unknown tool: " + params.name);
  const args = {};
  for (const each of tool.properties) {
    const value = params.arguments[each.name];
    if (typeof value !== "number") throw new Error("Missing valid argument: " + each.name);
    if (value < each.minimum || value > each.maximum) throw new Error("Out of range: " + each.name);
    args[each.name] = value;
  }
  return { content: [{ type: "text", text: "" + tool.callback(args) }], isError: false };
}

function parseMessage(text, write) {
  const message = JSON.parse(text);
  if (message.jsonrpc !== "2.0" || typeof message.method !== "string" || message.id === undefined) return;
  const reply = { jsonrpc: "2.0", id: message.id };
  try {
    if (message.method === "tools/list") reply.result = { tools: tools.map(toolJson) };
    else if (message.method === "tools/call") reply.result = callTool(message.params);
    else throw new Error("Method not implemented: " + message.method);
  } catch (error) {
    reply.error = { message: error.message };
  }
  write(JSON.stringify(reply));
}

function frame(text) {
  const key = [0, 0, 0, 0].map(() => Math.floor(Math.random() * 256));
  const length = text.length < 126 ? [0x80 | text.length] : [0xfe, text.length >> 8, text.length & 255];
  let bytes = E.toString(0x81, length, key);
  for (let i = 0; i < text.length; i++) bytes += String.fromCharCode(text.charCodeAt(i) ^ key[i & 3]);
  return bytes;
}

function connect(port) {
  const socket = require("net").connect({ host: "127.0.0.1", port });
  let input = "";
  let upgraded = false;
  socket.write(
    "GET / HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n" +
      "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n",
  );
  socket.on("data", (bytes) => {
    input += bytes;
    if (!upgraded) {
      upgraded = input.indexOf("\r\n\r\n") >= 0;
      if (upgraded) input = "";
      return;
    }
    const isLong = input.charCodeAt(1) === 126;
    const start = isLong ? 4 : 2;
    const length = isLong ? (input.charCodeAt(2) << 8) | input.charCodeAt(3) : input.charCodeAt(1);
    if (input.length < start + length) return;
    const text = input.substr(start, length);
    input = input.substr(start + length);
    parseMessage(text, (reply) => socket.write(frame(reply)));
  });
}

global.port = { Property, addTool, parseMessage, connect };
