import { VirtualBoard } from "./board";
import type { BoardApp, BoardOptions } from "./options";

export { type Memory, VirtualBoard } from "./board";
export { type DryRun, dryRun, type DryRunOptions } from "./dry-run";
export type { Claim } from "./firmware/firmware";
export type { StorageFiles } from "./firmware/storage";
export type { ChipName } from "./hardware/chips";
export { Hardware } from "./hardware/hardware";
export type { Declaration, Json, Part, PartState } from "./hardware/part";
export { findInterpreter } from "./interpreter/find";
export type { BoardApp, BoardOptions } from "./options";
export type { LogLine } from "./serial-lines";

/** Boots an app on a new virtual board. To hear its boot too, construct one, listen, then `restart()`. */
export async function startBoard(app: BoardApp, options?: BoardOptions): Promise<VirtualBoard> {
  const board = new VirtualBoard(app, options);
  await board.restart();
  return board;
}
