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

export function at<Item>(this: ArrayLike<Item>, index: number): Item | undefined {
  index = index | 0;
  return this[index < 0 ? index + this.length : index];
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
  return this[findLastIndex.call(this, test as Test<unknown>)];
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

/** The firmware's sort does not keep equal items in their order. */
export function sort<Item>(this: Item[], order?: Order<Item>): Item[] {
  if (!order) return this.sort();
  const ranked: [Item, number][] = [];
  for (const item of this) if (item !== undefined) ranked.push([item, ranked.length]);
  ranked.sort((first, second) => order(first[0], second[0]) || first[1] - second[1]);
  this.fill(undefined as Item, ranked.length);
  ranked.forEach((entry, index) => (this[index] = entry[0]));
  return this;
}

export function toSorted<Item>(this: Item[], order?: Order<Item>): unknown[] {
  return sort.call(this.slice(), order as Order<unknown>);
}

export function toReversed<Item>(this: Item[]): Item[] {
  return this.slice().reverse();
}
