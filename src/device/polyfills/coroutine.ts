/** How a block is left. The numbers are those in Babel's state machines. */
export const enum Exit {
  None = 0,
  Throw = 1,
  Return = 2,
  Jump = 3,
}

/** The labels of a try statement, 0 for a part that it lacks, then the exit that its `finally` holds up. */
export type TryBlock = [
  start: number,
  onCatch: number,
  onFinally: number,
  after: number,
  exit?: Exit,
  value?: unknown,
];

/** A function's body as a switch over labels. It returns what it yields, or its coroutine to go on. */
export type Machine = (coroutine: Coroutine) => unknown;

/** One call of an async function or a generator. The one-letter members are named by Babel. */
export class Coroutine {
  /** The label to run next, or the negated `Exit` once the function has ended. */
  n = 0;
  /** The label that ran last. */
  p!: number;
  /** What was awaited, caught or returned. */
  v: unknown;

  constructor(
    private _machine: Machine,
    private _tries?: TryBlock[],
  ) {}

  /** Leaves the current block, by way of the innermost catch or finally that applies. */
  a(exit: Exit, value: unknown): this {
    const at = this.p;
    this.v = value;
    this.n = exit === Exit.Jump ? (value as number) : -exit;
    if (this._tries) {
      for (const block of this._tries) {
        if (at < block[0]) continue;
        if (exit === Exit.Throw && at < block[1]) {
          this.n = block[1];
          break;
        }
        if (at < block[2] && (this.n < block[0] || this.n > block[2])) {
          block[4] = exit;
          block[5] = value;
          this.n = block[2];
          break;
        }
      }
    }
    return this;
  }

  /** Ends the finally block at `label`, and takes up the exit that it held. */
  f(label: number): this {
    const block = this._tries!.find((it) => it[2] === label)!;
    const held = block.splice(4, 2);
    return held.length ? this.a(held[0] as Exit, held[1]) : this.a(Exit.Jump, block[3]);
  }

  /** Runs to the next pause and returns what it yields, or runs to the end. */
  _resume(exit: Exit, value: unknown): unknown {
    if (exit) this.a(exit, value);
    else this.v = value;
    while (this.n >= 0) {
      try {
        value = this._machine(this);
        if (value !== this) return value;
      } catch (error) {
        this.a(Exit.Throw, error);
      }
    }
  }
}

export function runAsync(machine: Machine, tries?: TryBlock[]): Promise<unknown> {
  const coroutine = new Coroutine(machine, tries);
  return new Promise((resolve, reject) => {
    function step(value?: unknown, exit?: Exit): void {
      value = coroutine._resume(exit!, value);
      if (coroutine.n >= 0) Promise.resolve(value).then(step, (error) => step(error, Exit.Throw));
      else if (coroutine.n === -Exit.Throw) reject(coroutine.v);
      else resolve(coroutine.v);
    }
    step();
  });
}
