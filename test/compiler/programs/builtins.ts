/* eslint-disable -- these programs use on purpose what the linter discourages */
import { given, log, program } from "../harness";

program("Array.from and Array.of", () => {
  log(
    Array.from({ length: given(3) }, (_, i) => i * 2),
    Array.from(given("ab")),
    Array.from(new Uint8Array([1, 2])),
    Array.of(given(7)),
  );
});
program("at", () => {
  log(
    given([1, 2, 3]).at(-1),
    given("abc").at(0),
    given([1]).at(5),
    given<number[] | undefined>(undefined)?.at(0),
  );
});
program("flat and flatMap", () => {
  log(
    given([1, [2, [3]]]).flat(),
    given([[[1]]]).flat(Infinity),
    given([1, 2]).flatMap((n) => (n > 1 ? [n, n] : [])),
  );
});
program("searching from the end", () => {
  const list = given([1, 2, 1, 2]);
  log(
    list.lastIndexOf(1),
    list.lastIndexOf(2, 2),
    list.lastIndexOf(9),
    list.findLast((n) => n < 2),
    list.findLastIndex((n) => n > 5),
    given("aba").lastIndexOf("a"),
  );
});
program("keys, values and entries", () => {
  const list = given(["a", "b"]);
  for (const [i, s] of list.entries()) log(i, s);
  log([...list.keys()], [...list.values()]);
});
program("a method of one's own with a built-in's name", () => {
  const o = given({ at: (n: number) => n + 1, split: (a: string, b: number) => a + b, toFixed: () => "own" });
  log(o.at(1), o.split("a", 1), o.toFixed());
});
program("sort is stable", () => {
  const list = given([..."abcdefghijkl"].map((name, i) => ({ name, rank: i % 2 })));
  log(
    list
      .sort((a, b) => a.rank - b.rank)
      .map((it) => it.name)
      .join(""),
    given([3, 10, 2]).sort((a, b) => a - b),
  );
});
program("copies that sort and reverse", () => {
  const list = given([2, 3, 1]);
  log(
    list.toSorted(),
    list.toReversed(),
    list,
    list.reduceRight((text, n) => text + n, ""),
  );
});
program("array basics", () => {
  const list = given([1, 2, 3, 4]);
  log(
    list.splice(1, 2, 9),
    list.concat([5], 6),
    list.includes(9),
    list.find((n) => n > 4),
    list.every((n) => n > 0),
    list.reverse().join("-"),
    new Array(2).fill(0),
  );
});
program("methods from a prototype", () => {
  log(
    Array.prototype.slice.call(given([1, 2]), 1),
    Object.prototype.hasOwnProperty.call(given({ a: 1 }), "a"),
  );
});
program("Object's statics", () => {
  const o = Object.freeze(given({ a: 1 }));
  log(
    Object.hasOwn(o, "a"),
    Object.hasOwn(o, "on"),
    Object.is(given(NaN), NaN),
    Object.fromEntries(given([["1", "x"]]))[1],
    Object.assign({}, o, { b: 2 }),
  );
});
program("Number's statics", () => {
  log(
    given([1, 1.5, "1", NaN, Infinity]).map((n) =>
      [Number.isInteger(n), Number.isFinite(n), Number.isNaN(n), Number.isSafeInteger(n)]
        .map(Number)
        .join(""),
    ),
    Number.MAX_SAFE_INTEGER > given(2 ** 52),
    Number.parseInt(given("7px")),
  );
});
program("text to numbers", () => {
  log(
    Number(given("12\r\n")),
    Number(given("x")),
    given(["1", " 2 "]).map(Number),
    parseFloat(given("1.5V")),
    parseInt(given("ff"), 16),
  );
});
program("Math", () => {
  log(
    Math.trunc(given(-2.7)),
    Math.log2(given(8)),
    Math.log10(given(1000)),
    Math.hypot(given(3), 4),
    Math.imul(given(0x7fffffff), 16777619),
    Math.clz32(given(1)),
  );
});
program("rounding", () => {
  log(
    given([2.5, -2.5, -2.6, 0.4]).map((n) => Math.round(n)),
    given([9.996, 21.456, 0.999, -1.257, 3]).map((n) => n.toFixed(2)),
    given(2.5).toFixed(),
  );
});
program("bits", () => {
  log(
    given(-1) >>> 0,
    given(1) << 31,
    given(0xf0) & 0x3c,
    ~given(5),
    given(-7) % 3,
    (given(255) >> 4).toString(16),
    given(2 ** 31) + 1,
  );
});
program("typed arrays", () => {
  const bytes = new Uint8Array(given([1, 2, 300]));
  log(
    bytes[2],
    bytes.subarray(1).length,
    new DataView(bytes.buffer).getUint16(0),
    bytes.reduce((a, b) => a + b, 0),
    bytes.at(-1),
  );
});
program("dates", () => {
  const date = new Date(given(86400000));
  log(date.toISOString(), { date }, date.getTime() - Date.parse("1970-01-01T00:00:00.000Z"));
});
program("JSON.stringify keeps text", () => {
  log(JSON.stringify(given({ 名前: "日本語😀", quote: '"\\\n' })));
});
program("JSON.stringify leaves things out", () => {
  log(
    JSON.stringify(
      given({
        f() {},
        u: undefined,
        list: [undefined, () => 1, NaN],
        get g() {
          return 1;
        },
        t: { toJSON: () => "own" },
      }),
    ),
    JSON.stringify(given(undefined)),
  );
});
program("JSON.stringify with a replacer or an indent", () => {
  const o = given({ a: [1, { b: 2 }], c: {}, d: "é" });
  log(
    [JSON.stringify(o, null, 2)],
    JSON.stringify(o, (_k, v) => (typeof v === "number" ? v * 2 : v)),
    JSON.stringify(o, ["d"]),
  );
});
program("JSON.stringify of a cycle throws", () => {
  const o: any = given({});
  o.o = o;
  try {
    JSON.stringify(o);
  } catch (e) {
    log(e instanceof TypeError);
  }
});
program("JSON.parse decodes escapes", () => {
  log(
    JSON.parse(given('{"s":"\\u4e22\\ud83d\\ude00\\u0041"}')).s === "丢😀A",
    JSON.parse(given('{"a":[1,2]}'), (_k, v) => (typeof v === "number" ? v + 1 : v)),
  );
});
program("JSON.parse refuses what is not JSON", () => {
  for (const text of given(["", "{", "1 2", "-", '{"a":1}x']))
    try {
      log(JSON.parse(text));
    } catch (e) {
      log(e instanceof SyntaxError);
    }
});
