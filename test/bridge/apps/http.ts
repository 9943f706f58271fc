import { http } from "espruino-mcp/http";
import { server } from "./tools";

server.Connect(http());
