import { given, later, log, program } from "../harness";

program("Map", () => {
  const m = new Map<string, number>(given([["a", 1]]));
  m.set("b", 2).set("a", 3);
  log(m.get("a"), m.get("z"), m.has("b"), m.size, m.delete("a"), m.delete("a"), m.size, m);
});
program("Map keys keep their type", () => {
  const o = {};
  const m = new Map<unknown, string>();
  for (const key of given([1, "1", o, NaN, undefined, null, "on", true])) m.set(key, typeof key);
  log(m.size, m.get(1), m.get("1"), m.get(o), m.get({}), m.get(NaN), m.get(null), m.get("on"));
});
program("iterating a Map", () => {
  const m = new Map(Object.entries(given({ a: 1, b: 2 })));
  for (const [k, v] of m) log(k, v);
  m.forEach((v, k) => log(k + v));
  log([...m.keys()], [...m.values()], Object.fromEntries(m), Array.from(m));
});
program("deleting while iterating", () => {
  const m = new Map(given([1, 2, 3, 4, 5]).map((n) => [n, n]));
  for (const [k] of m) {
    log(k);
    m.delete(k);
    if (k === 2) m.delete(3);
  }
  log(m.size);
});
program("Set", () => {
  const s = new Set(given([3, 1, 3, 2]));
  s.add(1).add(9);
  log(s.size, [...s], s.has(2), s.has(7), [...new Set(given("aab"))]);
  s.clear();
  log(s.size);
});
program("a Set grows while iterated", () => {
  const seen = new Set(given([1]));
  for (const n of seen) if (n < 4) seen.add(n + 1);
  log([...seen]);
});
program("set operations", () => {
  const a = new Set(given([1, 2, 3])),
    b = new Set([2, 3, 4]);
  const [first, second] = a;
  log(
    [...a].filter((n) => b.has(n)),
    Math.max(...b),
    first,
    second,
    new Uint8Array(a)[2],
  );
});
program("the oldest key of a cache", () => {
  const cache = new Map(
    given<[string, number][]>([
      ["a", 1],
      ["b", 2],
    ]),
  );
  cache.delete("a");
  cache.set("a", 1);
  log(cache.keys().next().value, new Map().keys().next().done);
});
program("extending Map", () => {
  class Tally extends Map<string, number> {
    bump(key: string) {
      return this.set(key, (this.get(key) ?? 0) + 1);
    }
  }
  const t = new Tally().bump("a").bump(given("a"));
  log(t.get("a"), t instanceof Map);
});
program("generators", () => {
  function* range(n: number) {
    for (let i = 0; i < n; i++) yield i;
  }
  log(
    [...range(given(3))],
    Array.from(range(2), (n) => n + 1),
  );
});
program("an endless generator", () => {
  function* fib() {
    let [a, b] = [0, 1];
    for (;;) {
      yield a;
      [a, b] = [b, a + b];
    }
  }
  for (const n of fib()) {
    if (n > given(4)) break;
    log(n);
  }
  const [x, y] = fib();
  log(x, y);
});
program("values sent to a generator", () => {
  function* sum(): Generator<number, string, number> {
    let total = 0;
    while (total < 5) total += yield total;
    return "full";
  }
  const g = sum();
  log(g.next(), g.next(given(2)), g.next(4), g.next(1).value, g.next(1).done);
});
program("yield*", () => {
  function* inner() {
    yield 1;
    return "r";
  }
  function* outer() {
    const r = yield* inner();
    yield r;
    yield* given([2, 3]);
  }
  log([...outer()]);
});
program("errors and generators", () => {
  function* g() {
    try {
      yield 1;
    } catch (e) {
      yield `caught ${e}`;
    }
    throw new Error("end");
  }
  const it = g();
  it.next();
  log(it.throw(given("x")).value);
  try {
    it.next();
  } catch (e) {
    log((e as Error).message);
  }
  log(it.next().done, g().return(undefined).done);
});
program("an iterable class", () => {
  class Ring {
    items = given([1, 2]);
    *[Symbol.iterator]() {
      for (const item of this.items) yield item * 2;
    }
  }
  log([...new Ring()]);
});
program("a hand-written iterator", () => {
  const countdown = {
    [Symbol.iterator]() {
      let n = given(2);
      return { next: () => ({ done: n < 0, value: n-- }) };
    },
  };
  for (const n of countdown) log(n);
});
program("arrays and strings beside iterators", () => {
  for (const c of given("ab")) log(c);
  for (const n of given(new Uint8Array([4]))) log(n);
  const [a, b = "-", ...rest] = given(["x"]);
  log(a, b, rest);
});
program("awaiting over a Set", async () => {
  for (const n of new Set(given([1, 2]))) log(await later(n));
  log(await Promise.all(new Set([later(3)])));
});
