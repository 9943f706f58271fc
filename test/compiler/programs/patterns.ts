/* eslint-disable -- these programs use on purpose what the linter discourages */
import { given, log, program } from "../harness";

program("object destructuring", () => {
  const { a, b: renamed } = given({ a: 1, b: 2 });
  log(a, renamed);
});
program("nested destructuring with defaults", () => {
  const { size: { w = 3, h = 4 } = {} } = given<{ size?: { w?: number; h?: number } }>({ size: { w: 0 } });
  log(w, h);
});
program("array destructuring with holes", () => {
  const [, second, , fourth = "none"] = given(["a", "b", "c"]);
  log(second, fourth);
});
program("swap", () => {
  let [a, b] = given([1, 2]);
  [a, b] = [b, a];
  const list = given([1, 2, 3]);
  [list[0], list[2]] = [list[2], list[0]];
  log(a, b, list);
});
program("array rest", () => {
  const [head, ...tail] = given([1, 2, 3]);
  log(head, tail);
});
program("object rest", () => {
  const key = given("b" as const);
  const { a, [key]: b, ...others } = given({ a: 1, b: 2, c: 3, d: 4 });
  log(a, b, others);
});
program("destructured parameters", () => {
  const area = ({ w, h = w }: { w: number; h?: number }, [scale] = [1]) => w * h * scale;
  log(area(given({ w: 2 })), area({ w: 2, h: 3 }, given([2])));
});
program("destructuring in for-of", () => {
  for (const [key, { on }] of Object.entries(given({ a: { on: true }, b: { on: false } }))) log(key, on);
});
program("destructuring a string", () => {
  const [first, ...rest] = given("abc");
  log(first, rest);
});
program("destructuring in catch", () => {
  try {
    throw given({ code: 7 });
  } catch ({ code }: any) {
    log(code);
  }
});
program("default parameters", () => {
  function f(a: number, b = a * 2, c: number | null = b + 1) {
    return [a, b, c];
  }
  log(f(given(1)), f(1, undefined, null), f(1, 0));
});
program("a default is fresh for each call", () => {
  const add = (item: number, list: number[] = []) => (list.push(item), list);
  add(given(1));
  log(add(2));
});
program("rest parameters", () => {
  function f(a?: number, b?: number, ...rest: unknown[]) {
    return [a ?? "-", b ?? "-", rest.length, rest];
  }
  log(f(), f(1, 2), f(given(1), 2, 3, undefined));
});
program("rest in an arrow keeps this", () => {
  const o = {
    n: 10,
    run() {
      const sum = (...xs: number[]) => xs.reduce((a, b) => a + b, this.n);
      return sum(1, given(2));
    },
  };
  log(o.run());
});
program("spread in calls", () => {
  const o = {
    k: 2,
    f(a: number, b: number) {
      return this.k * (a + b);
    },
  };
  log(Math.max(...given([1, 9]), 4), o.f(...given<[number, number]>([1, 2])));
});
program("spread in arrays", () => {
  const inner = given([[1], [2]]);
  const copy = [...inner];
  copy.pop();
  log([0, ...inner, undefined, ...given("ab"), ...new Uint8Array([7])], copy);
});
program("spread in new", () => {
  class P {
    constructor(
      public x: number,
      public y: number,
    ) {}
  }
  const p = new P(...given<[number, number]>([1, 2]));
  log(p, p instanceof P);
});
program("object spread", () => {
  const base = given({
    a: 1,
    get b() {
      return 2;
    },
  });
  log({ ...base, a: 3, ...given<object | undefined>(undefined), ...(given<boolean>(false) && { z: 1 }) });
});
program("spreading an instance drops its methods", () => {
  class A {
    x = 1;
    m() {}
  }
  const copy: any = { ...given(new A()) };
  log(copy, typeof copy.m);
});
program("optional chaining", () => {
  const o = given<{ a?: { b: number[]; f?(): number } }>({ a: { b: [5] } });
  const none = given<typeof o | null>(null);
  log(o.a?.b[0], none?.a?.b[0], o.a?.f?.(), o.a?.b?.[3]);
});
program("optional chaining on the word null", () => {
  log(given<string | null>("null")?.length, given<string | null>("undefined") == null, given(0) != null);
});
program("an optional call keeps this", () => {
  const o = given<{ n: number; f?(): number }>({
    n: 4,
    f() {
      return this.n;
    },
  });
  log(o.f?.(), o?.f!());
});
program("nullish coalescing", () => {
  log(given<number | null>(0) ?? 1, given(null) ?? "d", given<string | undefined>("") ?? "d");
});
program("logical assignment", () => {
  const o = given<{ a?: number; b: number; c: number }>({ b: 0, c: 1 });
  o.a ??= 5;
  o.a ??= 6;
  o.b ||= 7;
  o.c &&= 8;
  log(o.a, o.b, o.c);
});
program("exponent", () => {
  let x = given(2);
  x **= 3;
  log(x, given(2) ** (3 ** 2), given(-2) ** 3, given(4) ** -1);
});
program("computed keys", () => {
  const key = given("k");
  const o = {
    [key]: 1,
    [`${key}2`]() {
      return 2;
    },
    plain: 3,
  } as any;
  log(Object.keys(o), o.k2());
});
program("enums", () => {
  enum Color {
    Red,
    Green = 5,
    Blue,
  }
  enum Mode {
    Fast = "fast",
  }
  const enum Flag {
    A = 1 << 2,
  }
  log(Color.Blue, Color[given(5)], Mode.Fast, Flag.A);
});
program("templates", () => {
  const n = given(3);
  log(`${n} \${raw} ${`in${n > 2 ? "}" : "{"}`} ${[1, 2]} ${{ toString: () => "own" }} ${null}\n`.trim());
});
program("tagged templates", () => {
  const tag = (parts: TemplateStringsArray, ...values: number[]) => parts.join("_") + parts.raw[1] + values;
  log(tag`a${given(1)}\tb${2}`);
});
program("array holes, also in skipped code", () => {
  const list = given(false) ? [1, , 2] : [, 3];
  log(list.length, list[0], list[1]);
});
program("a comma in an index", () => {
  let n = 0;
  log(given([5, 6])[(n++, 1)], n);
});
program("numeric literals", () => {
  log(
    given(1_000_000),
    given(0b101),
    given(0o17),
    given(0xffffffff),
    given(-40000),
    given(1e5) + 1,
    given(0.5),
    given(-128),
  );
});
