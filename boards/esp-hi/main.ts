// Espressif's ESP-Hi, a robot dog on an ESP32-C3. Its screen, microphone and speaker are not driven.
//
// | Part              | GPIO |
// | ----------------- | ---- |
// | Front left servo  | 21   |
// | Front right servo | 19   |
// | Back left servo   | 20   |
// | Back right servo  | 18   |
// | Four WS2812       | 8    |
//
// GPIO 18 and 19 are also the USB port, which carries serial(). The legs are left alone until the first
// action, so USB works after each reset. To keep talking to a dog that has moved, add a network transport.
import { McpServer } from "espruino-mcp";
import { chip, servoDog, ws2812Light } from "espruino-mcp/drivers";
import { serial } from "espruino-mcp/serial";

const server = McpServer.GetInstance();
server.AddCommonTools();
server.AddUserOnlyTools();

chip("esp32c3");
servoDog({ frontLeft: D21, frontRight: D19, backLeft: D20, backRight: D18 });
ws2812Light({ pin: D8, count: 4 });

// Whoever holds the cable may also use the user-only tools.
server.Connect(serial({ userTools: true }));
