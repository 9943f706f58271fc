/** How a block is left. The numbers are those in Babel's state machines. */
export const enum Exit {
  None = 0,
  Throw = 1,
  Return = 2,
  Jump = 3,
}

/** The labels at which a try block and its catch block start. The compiler has lowered `finally`. */
export type TryBlock = [start: number, onCatch: number];

/** A function's body as a switch over labels. It returns what it yields, or its coroutine to go on. */
export type Machine = (coroutine: Coroutine) => unknown;

/** One call of an async function or a generator. The one-letter members are named by Babel. */
export interface Coroutine {
  /** The label to run next, or the negated `Exit` once the function has ended. */
  n: number;
  /** The label that ran last. */
  p?: number;
  /** What was awaited, caught or returned. */
  v?: unknown;
  a: typeof leave;
  _machine: Machine;
  /** The innermost first. */
  _tries?: TryBlock[];
}

export function leave(this: Coroutine, exit: Exit, value: unknown): Coroutine {
  this.v = value;
  this.n = exit === Exit.Jump ? (value as number) : -exit;
  if (exit === Exit.Throw && this._tries) {
    for (const block of this._tries)
      if (this.n < 0 && this.p! >= block[0] && this.p! < block[1]) this.n = block[1];
  }
  return this;
}

/** Runs to the next pause and returns what it yields, or runs to the end. */
export function resume(coroutine: Coroutine, exit: Exit, value: unknown): unknown {
  if (exit) coroutine.a(exit, value);
  else coroutine.v = value;
  while (coroutine.n >= 0) {
    try {
      value = coroutine._machine(coroutine);
      if (value !== coroutine) return value;
    } catch (error) {
      coroutine.a(Exit.Throw, error);
    }
  }
}

export function runAsync(machine: Machine, tries?: TryBlock[]): Promise<unknown> {
  const coroutine: Coroutine = { n: 0, a: leave, _machine: machine, _tries: tries };
  return new Promise((resolve, reject) => {
    function step(value?: unknown, exit?: Exit): void {
      value = resume(coroutine, exit!, value);
      if (coroutine.n >= 0) Promise.resolve(value).then(step, (error) => step(error, Exit.Throw));
      else if (coroutine.n === -Exit.Throw) reject(coroutine.v);
      // The firmware resolves a turn later, by when it would have reported a returned promise as unhandled.
      else if (coroutine.v instanceof Promise) coroutine.v.then(resolve, reject);
      else resolve(coroutine.v);
    }
    step();
  });
}
