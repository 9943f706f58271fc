import { consoleLine } from "../../platform/consoles";
import type { Message } from "../../server/channel";
import { Outbox } from "../outbox";

/** The size of the UART's FIFO. A longer write would hold up every timer until the wire took it. */
const PIECE_BYTES = 128;
/** With more messages than this waiting, writing blocks, which holds back whoever makes them. */
const EASY_BACKLOG = 8;
/** Reached only behind a reply that cannot be hurried, such as a photo. */
export const MAX_BACKLOG = 24;

let line: Serial;
export let outbox: Outbox;
let resuming = false;

export function resumeOutput(): void {
  resuming = false;
  outbox._drained();
}

/** @hot */
function afterPiece(): void {
  if (outbox._backlog > EASY_BACKLOG) outbox._drained();
  else if (!resuming) resuming = !!setTimeout(resumeOutput, 0);
}

function writePiece(piece: string, offset: number, total: number): void {
  line.write(piece);
  if (offset + piece.length < total) return afterPiece();
  line.write("\n");
  outbox._drained();
}

export function send(message: Message): void {
  outbox._send(message);
  if (outbox._backlog > EASY_BACKLOG) outbox._drained();
}

export function startOutput(): void {
  line = consoleLine();
  outbox = new Outbox(PIECE_BYTES, writePiece);
  // Ends whatever the firmware printed, or a reply that a restart cut short.
  line.write("\n");
}
