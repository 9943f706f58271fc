import type { Secrets } from "./secrets";

export interface Progress {
  step: string;
  /** Bytes, in a step that writes. */
  done?: number;
  total?: number;
}

export interface FlashOptions {
  /** A serial port, tcp://HOST:PORT for a console, or a board's address. By default the one port plugged in. */
  port?: string;
  secrets: Secrets;
  onProgress?: (progress: Progress) => void;
  /** Receives what the app prints as it starts, which takes a moment's wait. Not over Wi-Fi. */
  onLog?: (text: string, level?: string) => void;
  /** How long the board may take to answer, or to come back from an update. */
  patienceMs?: number;
}

export interface FlashResult {
  /** The port or address that was used. */
  name: string;
  warnings: string[];
}
