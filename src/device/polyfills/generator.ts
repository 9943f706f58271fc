import { type Coroutine, Exit, leave, type Machine, resume, type TryBlock } from "./coroutine";

/** The object that a generator function returns. */
class GeneratorObject implements Coroutine {
  n = 0;
  a = leave;
  declare v: unknown;
  declare private _inner?: Iterator<unknown, unknown, unknown>;

  constructor(
    public _machine: Machine,
    public _tries?: TryBlock[],
  ) {}

  /** `yield*`, as Babel names it. */
  d(inner: Iterator<unknown>, after: number): void {
    this._inner = inner;
    this.n = after;
  }

  private _step(exit: Exit, value: unknown): IteratorResult<unknown> {
    const inner = this._inner;
    if (inner && exit !== Exit.Return) {
      try {
        if (exit && !inner.throw) throw value;
        const step = exit ? inner.throw!(value) : inner.next(value);
        if (!step.done) return step;
        exit = Exit.None;
        value = step.value;
      } catch (error) {
        exit = Exit.Throw;
        value = error;
      }
    }
    this._inner = undefined;
    value = resume(this, exit, value).v;
    if (this._inner) return this.next();
    if (this.n >= 0) return { value, done: false };
    const failed = this.n === -Exit.Throw;
    this.n = -Exit.Return;
    this._tries = undefined;
    if (failed) throw value;
    return { value, done: true };
  }

  next(value?: unknown): IteratorResult<unknown> {
    return this._step(Exit.None, this.n < 0 ? undefined : value);
  }

  return(value: unknown): IteratorResult<unknown> {
    return this._step(Exit.Return, value);
  }

  throw(error: unknown): IteratorResult<unknown> {
    return this._step(Exit.Throw, error);
  }

  [Symbol.iterator](): this {
    return this;
  }
}

export function generate(machine: Machine, tries?: TryBlock[]): GeneratorObject {
  return new GeneratorObject(machine, tries);
}
