import type { BoardTransport } from "../client";
import type { Build } from "../compiler";
import type { Secrets } from "../flash/secrets";
import type { Input } from "./part-types";

/** Where `dev` runs the app: a virtual board or a real one. It reports to the store by itself. */
export interface Target {
  /** Replaces the running app, and gives the way to the new one. The last transport is closed by then. */
  load(build: Build, secrets: Secrets): Promise<BoardTransport>;
  input?(part: string, input: Input): void;
  /** Switches the board off, which fails a load in progress. Writing to a real board is never cut short. */
  stop?(): Promise<void>;
}
