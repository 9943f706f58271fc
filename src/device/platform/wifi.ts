import { onTick } from "./heartbeat";
import { Log } from "./log";
import { secret } from "./secrets";

/** How long a join may take. Before 2v29 the firmware does not report one that failed. */
const JOIN_SECONDS = 15;
const ONLINE_POLL_TICKS = 20;

let lastJoinTime: number | undefined;

/** In lower case, with colons. */
export function macAddress(): string {
  return require("Wifi").getIP().mac.toLowerCase();
}

/** The board's address on Wi-Fi, or undefined while it has none. */
export function ipAddress(): string | undefined {
  const wifi = require("Wifi");
  const ip = wifi.getIP().ip;
  return ip !== "0.0.0.0" && wifi.getStatus().station === "connected" ? ip : undefined;
}

/** Whether the board is on Wi-Fi. If not, it starts to join WIFI_SSID, so keep asking. */
export function joinWifi(): boolean {
  const wifi = require("Wifi");
  const first = lastJoinTime === undefined;
  const online = !!ipAddress();
  if (!first && (online || Math.abs(getTime() - lastJoinTime!) < JOIN_SECONDS)) return online;
  lastJoinTime = getTime();
  const ssid = secret("WIFI_SSID");
  // At boot the firmware may have joined another network, which it had saved.
  const joining = !!ssid && !(online && (wifi.getStatus() as { ssid?: string }).ssid === ssid);
  if (joining) {
    wifi.connect(ssid, { password: secret("WIFI_PASSWORD") || "" }, (error) => {
      if (error) Log.warn("wifi", "Cannot join " + ssid + ": " + error);
    });
  } else if (!online) {
    Log.warn("wifi", "Not on Wi-Fi. Put WIFI_SSID and WIFI_PASSWORD in .env and flash again");
  }
  // A sleeping radio hears a request only at the access point's next beacon.
  wifi.setConfig({ powersave: "none" });
  return online && !joining;
}

/** Keeps the board on Wi-Fi, and calls `onJoin` once it is, and again after each time that it was not. */
export function whenOnline(onJoin: () => void): void {
  let online = false;
  let ticksLeft = 0;
  function check(): void {
    if (online && --ticksLeft > 0) return;
    const wasOnline = online;
    online = joinWifi();
    ticksLeft = ONLINE_POLL_TICKS;
    if (online && !wasOnline) onJoin();
  }
  onTick(check);
  setTimeout(check, 0);
}
