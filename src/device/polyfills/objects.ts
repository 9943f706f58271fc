/** Nothing can be frozen on the board. The type checker refuses writes to the result. */
export function freeze<Value>(value: Value): Value {
  return value;
}

export function is(first: unknown, second: unknown): boolean {
  return first === second || (first !== first && second !== second);
}

export function hasOwn(object: object, key: string): boolean {
  return {}.hasOwnProperty.call(object, key);
}

/** The firmware's stores a key such as "1" where no lookup finds it. */
export function fromEntries(entries: [string, unknown][]): object {
  const object: Record<string, unknown> = {};
  for (const entry of entries) object[entry[0]] = entry[1];
  return object;
}

/** `key in object`, leaving out the methods that only the firmware gives to every object, such as `on`. */
export function hasKey(key: string, object: Record<string, unknown>): boolean {
  const universal = ({} as typeof object)[key];
  return key in object && (!universal || object[key] !== universal);
}
