import { serial } from "espruino-mcp/serial";
import { server } from "./tools";

server.Connect(serial({ userTools: true }));
