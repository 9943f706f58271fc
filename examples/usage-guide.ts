// The C++ examples of xiaozhi's guide to IoT control over MCP, ported line for line.
import {
  kPropertyTypeBool,
  kPropertyTypeInteger,
  kPropertyTypeString,
  Log,
  McpServer,
  Property,
  PropertyList,
} from "espruino-mcp";
import { arducamMega, servo, servoDog, sparkbotChassis } from "espruino-mcp/drivers";
import { serial } from "espruino-mcp/serial";

// What the C++ board class provides. The guide calls the chassis's and the camera's own tools.
const dog = servoDog({ frontLeft: D12, frontRight: D13, backLeft: D14, backRight: D15, tools: false });
const arm = servo({ pin: D21, tools: false });
SPI1.setup({ sck: D18, miso: D19, mosi: D23, baud: 4000000 });
arducamMega({ spi: SPI1, cs: D27 });
sparkbotChassis({ uart: Serial2, tx: D17, rx: D16 });

let led_on_ = false;

function SetLedColor(r: number, g: number, b: number): void {
  require("neopixel").write(D4, led_on_ ? [g, r, b] : [0, 0, 0]);
}

function SetServoAngle(angle: number): void {
  arm.setAngle({ angle });
}

function InitializeTools(): void {
  const mcp_server = McpServer.GetInstance();

  // 例1：パラメータなし、ロボット前進制御
  mcp_server.AddTool("self.dog.forward", "ロボットが前方に移動", PropertyList(), () => {
    dog.perform({ action: "forward" });
    return true;
  });

  // 例2：パラメータあり、ライトRGB色設定
  mcp_server.AddTool(
    "self.light.set_rgb",
    "RGB色設定",
    PropertyList([
      Property("r", kPropertyTypeInteger, 0, 255),
      Property("g", kPropertyTypeInteger, 0, 255),
      Property("b", kPropertyTypeInteger, 0, 255),
    ]),
    (properties) => {
      const r = properties["r"];
      const g = properties["g"];
      const b = properties["b"];
      led_on_ = true;
      SetLedColor(r, g, b);
      return true;
    },
  );

  // パラメータ設計例
  mcp_server.AddTool(
    "self.speaker.configure",
    "スピーカー設定",
    PropertyList([
      Property("volume", kPropertyTypeInteger, 0, 100, "音量サイズ、範囲0-100"),
      Property("enabled", kPropertyTypeBool, true, "機能を有効にするかどうか"),
      Property("message", kPropertyTypeString, "", "表示するテキスト内容"),
    ]),
    (properties) => {
      // パラメータ検証: the server has checked the range by now, so this branch is never taken.
      const volume = properties["volume"];
      if (volume < 0 || volume > 100) {
        Log.error("MCP", `音量パラメータ無効：${volume}`);
        return "音量は0-100の間でなければなりません";
      }
      return properties;
    },
  );

  // エラー処理
  mcp_server.AddTool(
    "self.servo.set_angle",
    "サーボ角度設定",
    PropertyList([Property("angle", kPropertyTypeInteger, 0, 180)]),
    (properties) => {
      try {
        const angle = properties["angle"];
        if (angle < 0 || angle > 180) {
          return "角度が範囲外：0-180";
        }
        SetServoAngle(angle);
        return true;
      } catch (e) {
        return "角度設定失敗：" + (e as Error).message;
      }
    },
  );

  // ログ記録
  mcp_server.AddTool("self.debug.test", "テストツール", PropertyList(), () => {
    Log.info("MCP", "テストツールが呼び出されました");
    // テストロジック実行
    return "テスト完了";
  });
}

InitializeTools();
McpServer.GetInstance().Connect(serial());
