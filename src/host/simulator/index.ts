export { VirtualBoard } from "./board";
export type { Json } from "./hardware/part";
export { findInterpreter } from "./interpreter/find";
export type { BoardApp, BoardOptions } from "./options";
