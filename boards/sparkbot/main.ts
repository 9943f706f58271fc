// Espressif's SparkBot on its tracked base, on an ESP32-S3. Its screen, microphone and speaker are not driven.
//
// Espruino cannot read SparkBot's own camera, a parallel (DVP) sensor. Unplug it, and wire an ArduCAM Mega
// to four of the pins that it leaves free.
//
// | Part         | Its pin         | GPIO       |
// | ------------ | --------------- | ---------- |
// | Tracked base | RX, TX          | 38, 48     |
// | ArduCAM Mega | SCK, MISO, MOSI | 12, 13, 11 |
// | ArduCAM Mega | CS              | 10         |
import { McpServer } from "espruino-mcp";
import { arducamMega, chip, sparkbotChassis } from "espruino-mcp/drivers";
import { serial } from "espruino-mcp/serial";

const server = McpServer.GetInstance();
server.AddCommonTools();
server.AddUserOnlyTools();

chip("esp32s3");
SPI1.setup({ sck: D12, miso: D13, mosi: D11, baud: 4000000 });
sparkbotChassis({ uart: Serial2, tx: D38, rx: D48 });
arducamMega({ spi: SPI1, cs: D10 });

// Whoever holds the cable may also use the user-only tools.
server.Connect(serial({ userTools: true }));
