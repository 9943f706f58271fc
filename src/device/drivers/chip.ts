/** Names the board's chip, whose pins the build checks and the virtual board has. Without it, "esp32". */
export function chip(name: "esp32" | "esp32c3" | "esp32s3"): void {
  if (typeof virtualPart === "function") virtualPart({ kind: "chip", name });
}
