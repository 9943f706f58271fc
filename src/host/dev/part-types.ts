// The parts that the dev page draws and that tests read. The page imports this file, so it holds no Node code.
import type { PartInput, PartStates } from "../simulator/parts/state";

/** A pin that the app uses with no driver. */
export interface PinState {
  mode: "input" | "analog" | "digital" | "pwm" | "dac";
  /** From 0 to 1: low or high, a duty cycle, or a share of the full voltage. */
  level: number;
  hz?: number;
}

export interface States extends PartStates {
  pin: PinState;
}

export type Part = { [Kind in keyof States]: { id: string; kind: Kind; state: States[Kind] } }[keyof States];

export interface Input extends PartInput {
  /** What is put on a bare pin. */
  level?: number;
}
