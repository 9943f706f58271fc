import { loadSecrets } from "../../flash/secrets";
import { VirtualBoard } from "../../simulator";
import type { Build } from "../build";

const OUT_OF_MEMORY = /out of memory|\bMEMORY\b/;

/** Boots the app on the real interpreter, with Wi-Fi out of reach so that it contacts nothing. */
export async function measureVariables(build: Build, interpreter: string): Promise<number | undefined> {
  const { secrets } = loadSecrets(build.entry, build);
  const board = new VirtualBoard(build, { runtime: interpreter, secrets, anyPort: true });
  const ranOut = (): boolean => board.logs.some(({ text }) => OUT_OF_MEMORY.test(text));
  board.network.dropWifi();
  try {
    await board.restart();
    const memory = ranOut() ? undefined : await board.memory();
    return ranOut() ? Infinity : memory?.used;
  } catch (error) {
    if (ranOut()) return Infinity;
    throw error;
  } finally {
    await board.stop();
  }
}
