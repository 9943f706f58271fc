import { McpServer, PropertyList } from "../index";
import { restartSoon } from "../update/restart";
import { parts } from "./part";

/** `self.get_device_status`, which has an entry for each part that the app has. */
export function addCommonTools(): void {
  McpServer.GetInstance().AddTool(
    "self.get_device_status",
    "Get the present state of every part of the device, and of its network. Use it to answer questions about " +
      "the device, and before a relative change such as making a light brighter.",
    PropertyList(),
    () => {
      const status: Record<string, unknown> = {};
      // Only the name is picked out: the details hold the password too.
      const ssid = require("Wifi").getDetails().ssid;
      if (ssid) status.network = { type: "wifi", ssid };
      // One part at a time keeps few promises in RAM, and a broken part costs only its own entry.
      const names = Object.keys(parts);
      const gather = (): object => {
        for (let name: string | undefined; (name = names.shift());) {
          const state = (status[name] = parts[name].getState());
          if (state instanceof Promise) return settle(name, state);
        }
        return status;
      };
      const settle = (name: string, state: Promise<unknown>) =>
        state
          .catch((error) => ({ error: error.message }))
          .then((value) => {
            status[name] = value;
            return gather();
          });
      return gather();
    },
    { annotations: { readOnlyHint: true } },
  );
}

/** `self.get_system_info` and `self.reboot`, for the owner and not the model. */
export function addUserOnlyTools(): void {
  McpServer.GetInstance().AddUserOnlyTool(
    "self.get_system_info",
    "Get the chip, the firmware's version, and the free memory and storage.",
    PropertyList(),
    () => {
      const memory = process.memory();
      return {
        chip_model_name: process.env.BOARD,
        serial_number: getSerial(),
        firmware: { name: "Espruino", version: process.version },
        variables: { free: memory.free, total: memory.total },
        free_storage_bytes: require("Storage").getFree(),
      };
    },
    { annotations: { readOnlyHint: true } },
  );
  McpServer.GetInstance().AddUserOnlyTool("self.reboot", "Restart the board.", PropertyList(), () => {
    restartSoon(false);
    return true;
  });
}
