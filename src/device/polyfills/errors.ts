/** What a class extends in place of a built-in error, whose constructor would ignore `this`. */
export function extendable(Builtin: ErrorConstructor, name: string): ErrorConstructor {
  function Base(this: Error, message?: string, options?: { cause: unknown }): void {
    this.message = message === undefined ? "" : String(message);
    if (options) this.cause = options.cause;
    this.stack = new Builtin().stack;
  }
  Base.prototype = Object.create(Builtin.prototype);
  Base.prototype.name = name;
  Base.prototype.toString = describe;
  return Base as unknown as ErrorConstructor;
}

export function describe(this: Error): string {
  return this.message ? this.name + ": " + this.message : this.name;
}

const RangeErrorBase = /* @__PURE__ */ extendable(Error, "RangeError");

export class RangeError extends RangeErrorBase {}

/** `value instanceof Error`. On the board, a TypeError is not an Error. */
export function isError(value: unknown): boolean {
  return (
    value instanceof Error ||
    value instanceof TypeError ||
    value instanceof SyntaxError ||
    value instanceof ReferenceError
  );
}

/** `value.name`. The firmware's errors have a `type` instead. */
export function nameOf(value: { name?: unknown; type?: unknown }): unknown {
  return value.name === undefined && isError(value) ? value.type : value.name;
}
