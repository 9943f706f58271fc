import { secret } from "espruino-mcp";
import { mqtt } from "espruino-mcp/mqtt";
import { server } from "./tools";

server.Connect(mqtt({ id: secret("BOARD_ID"), maxRetryMs: 100 }));
