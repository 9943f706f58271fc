// A function that takes `this` stands in for the method of the same name.

type Test<Item> = (item: Item, index: number, list: Item[]) => unknown;
type Order<Item> = (first: Item, second: Item) => number;

export function from<Item>(source: ArrayLike<Item>, convert?: (item: Item, index: number) => Item): Item[] {
  const list: Item[] = [];
  for (let index = 0; index < source.length; index++)
    list.push(convert ? convert(source[index], index) : source[index]);
  return list;
}

export function of<Item>(...items: Item[]): Item[] {
  return items;
}

/** `list[index]`. The firmware throws for a negative index of a string or a typed array. */
export function itemAt<Item>(list: ArrayLike<Item>, index: number): Item | undefined {
  return index < 0 && (typeof list === "string" || (list as unknown as Uint8Array).subarray)
    ? undefined
    : list[index];
}

export function at<Item>(this: ArrayLike<Item>, index: number): Item | undefined {
  index = index | 0;
  return itemAt(this, index < 0 ? index + this.length : index);
}

/** For a callback that changes the array. Added items are not visited, nor the places of removed ones. */
export function forEach<Item>(this: Item[], visit: Test<Item>, self?: unknown): void {
  for (let index = 0, length = this.length; index < length && index < this.length; index++)
    visit.call(self, this[index], index, this);
}

export function map<Item>(this: Item[], convert: Test<Item>, self?: unknown): unknown[] {
  const results = new Array(this.length);
  forEach.call(this, (item, index) => (results[index] = convert.call(self, item as Item, index, this)));
  return results;
}

export function filter<Item>(this: Item[], test: Test<Item>, self?: unknown): unknown[] {
  const kept: unknown[] = [];
  forEach.call(this, (item, index) => test.call(self, item as Item, index, this) && kept.push(item));
  return kept;
}

/** The firmware's stops at an argument that is undefined. */
export function concat(this: unknown[], ...parts: unknown[]): unknown[] {
  return [].concat.apply(this, parts.map((part) => (part === undefined ? [part] : part)) as never[]);
}

export function flat(this: unknown[], depth = 1): unknown[] {
  const list: unknown[] = [];
  this.forEach((item) => {
    if (depth > 0 && Array.isArray(item)) for (const inner of flat.call(item, depth - 1)) list.push(inner);
    else list.push(item);
  });
  return list;
}

export function flatMap<Item>(this: Item[], convert: Test<Item>): unknown[] {
  return flat.call(this.map(convert));
}

export function findLastIndex<Item>(this: Item[], test: Test<Item>): number {
  let index = this.length;
  while (index-- && !test(this[index], index, this));
  return index;
}

export function findLast<Item>(this: Item[], test: Test<Item>): Item | undefined {
  return itemAt(this, findLastIndex.call(this, test as Test<unknown>));
}

export function lastIndexOf(this: unknown[], wanted: unknown, start = -1): number {
  const last = start < 0 ? start + this.length : start;
  return findLastIndex.call(this, (item, index) => index <= last && item === wanted);
}

export function reduceRight<Item>(
  this: Item[],
  ...args: [(...args: unknown[]) => unknown, unknown?]
): unknown {
  let index = this.length;
  if (args.length < 2 && !index) throw new TypeError("Reduce of empty array with no initial value");
  let result = args.length < 2 ? this[--index] : args[1];
  while (index--) result = args[0].call(undefined, result, this[index], index, this);
  return result;
}

export function keys(this: unknown[]): unknown[] {
  return from(this, (_item, index) => index);
}

export function values(this: unknown[]): unknown[] {
  return from(this);
}

export function entries(this: unknown[]): unknown[] {
  return from(this, (item, index) => [index, item]);
}

function comesBefore<Item>(
  item: Item,
  other: Item,
  order: Order<Item> | undefined,
  isTyped: boolean,
): boolean {
  if (item === undefined || other === undefined) return item !== undefined;
  if (order) return order(item, other) < 0;
  return isTyped ? item! < other! : String(item) < String(other);
}

/** By insertion. The firmware's sort reorders equal items, and exhausts the stack on a list that is in order. */
export function sort<Item>(this: Item[], order?: Order<Item>): Item[] {
  const typed = Array.isArray(this) ? undefined : (this as Uint8Array);
  for (let next = 1; next < this.length; next++) {
    const item = this[next];
    let low = 0;
    let high = next;
    // The last item is tried first, which settles a list that is in order.
    for (let middle = next - 1; low < high; middle = (low + high) >> 1) {
      if (comesBefore(item, this[middle], order, !!typed)) high = middle;
      else low = middle + 1;
    }
    if (low === next) continue;
    if (typed) typed.set(typed.subarray(low, next), low + 1);
    else this.splice(low, 0, this.splice(next, 1)[0]);
    this[low] = item;
  }
  return this;
}

export function toSorted<Item>(this: Item[], order?: Order<Item>): unknown[] {
  return sort.call(this.slice(), order as Order<unknown>);
}

export function toReversed<Item>(this: Item[]): Item[] {
  return this.slice().reverse();
}
