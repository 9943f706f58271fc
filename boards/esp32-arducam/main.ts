// An ESP32 DevKit with an ArduCAM Mega, and a ring of eight LEDs to light the scene.
//
// | Part             | Its pin         | GPIO       |
// | ---------------- | --------------- | ---------- |
// | ArduCAM Mega     | SCK, MISO, MOSI | 18, 19, 23 |
// | ArduCAM Mega     | CS              | 27         |
// | Eight WS2812     | DIN             | 5          |
// | Button to ground |                 | 4          |
import { McpServer } from "espruino-mcp";
import { arducamMega, button, chip, ledStrip } from "espruino-mcp/drivers";
import { serial } from "espruino-mcp/serial";

const server = McpServer.GetInstance();
server.AddCommonTools();
server.AddUserOnlyTools();

chip("esp32");
SPI1.setup({ sck: D18, miso: D19, mosi: D23, baud: 4000000 });
arducamMega({ spi: SPI1, cs: D27 });
ledStrip({ pin: D5, count: 8 });
button({ pin: D4 });

// Whoever holds the cable may also use the user-only tools.
server.Connect(serial({ userTools: true }));
