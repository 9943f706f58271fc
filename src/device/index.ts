export { openNetworkConsoles } from "./platform/consoles";
export { halt, onHalt } from "./platform/halt";
export { Log, type LogLevel } from "./platform/log";
export { secret } from "./platform/secrets";
export { loadSetting, saveSetting } from "./platform/settings";
export { sleep } from "./platform/sleep";
export type { CallHook } from "./server/call-tool";
export type { Transport } from "./server/channel";
export { AudioContent, ImageContent, ResourceContent, type ByteStream, type Content } from "./server/content";
export type { ParseOptions } from "./server/custom-channel";
export type { ToolAnnotations, ToolOptions } from "./server/definition";
export { McpServer, type ReturnValue, type ToolHandler } from "./server/mcp-server";
export {
  kPropertyTypeArray,
  kPropertyTypeBool,
  kPropertyTypeBoolean,
  kPropertyTypeInteger,
  kPropertyTypeNumber,
  kPropertyTypeString,
  Property,
  PropertyList,
  type PropertyOptions,
} from "./server/property";
export type { PromptHandler, PromptMessage } from "./server/prompts";
export type { ResourceHandler, ResourceValue } from "./server/resources";
export { acceptUpdates } from "./update";
export type { Call } from "./server/request";
