/* eslint-disable -- these programs use on purpose what the linter discourages */
import { given, log, program } from "../harness";

program("labelled break", () => {
  outer: for (const a of given([1, 2, 3])) {
    for (const b of [1, 2]) {
      if (a * b === 4) break outer;
      log(a * b);
    }
    log("row");
  }
});
program("labelled continue", () => {
  rows: for (let i = 0; i < given(3); i++) {
    let j = 0;
    while (true) {
      switch (j++) {
        case i:
          continue rows;
      }
      log(i, j);
    }
  }
});
program("a labelled block", () => {
  for (const n of given([1, 2, 3, 4])) {
    check: {
      if (n === 1) break check;
      if (n === 2) continue;
      if (n === 4) break;
      log("in", n);
    }
    log("after", n);
  }
});
program("case after default", () => {
  for (const n of given([1, 2, 3]))
    switch (n) {
      case 1:
        log("one");
        break;
      default:
        log("other");
      case 2:
        log("two");
    }
});
program("switch falls through", () => {
  for (const s of given(["a", "b", "c", "d"]))
    switch (s) {
      case "a":
      case "b":
        log("ab");
      case "c":
        log("c");
        break;
      default:
        log("none");
    }
});
program("switch stops testing at a match", () => {
  const o = given<{ x: number } | null>(null);
  switch (true) {
    case !o:
      log("none");
      break;
    case o!.x > 0:
      log("positive");
  }
});
program("continue and return inside a switch", () => {
  const f = () => {
    for (const n of given([0, 1, 2])) {
      switch (n) {
        case 0:
          continue;
        case 2:
          return "done";
      }
      log(n);
    }
  };
  log(f());
});
program("do-while", () => {
  let n = given(0);
  do
    if (++n === 2) continue;
    else log(n);
  while (n < 3);
});
program("finally runs on return", () => {
  const f = () => {
    try {
      return given("value");
    } finally {
      log("finally");
    }
  };
  log(f());
});
program("return in finally wins", () => {
  const f = () => {
    try {
      throw new Error("lost");
    } finally {
      return given("finally");
    }
  };
  log(f());
});
program("throw in finally wins", () => {
  try {
    try {
      log("body");
    } finally {
      throw new Error(given("late"));
    }
  } catch (e) {
    log((e as Error).message);
  }
});
program("finally keeps the pending error", () => {
  const quiet = () => {
    try {
      throw new Error("inner");
    } catch {}
  };
  try {
    try {
      throw new Error(given("first"));
    } finally {
      quiet();
    }
  } catch (e) {
    log((e as Error).message);
  }
});
program("finally with break and continue", () => {
  for (const n of given([1, 2, 3])) {
    try {
      if (n === 1) continue;
      if (n === 2) break;
    } finally {
      log("f", n);
    }
    log("unreached");
  }
});
program("nested try", () => {
  const f = () => {
    try {
      try {
        throw given(1);
      } catch (e) {
        log(e);
        throw 2;
      } finally {
        log("a");
      }
    } catch (e) {
      return e;
    } finally {
      log("b");
    }
  };
  log(f());
});
program("for-in skips methods", () => {
  class A {
    x = 1;
    m() {}
  }
  for (const key in given(new A())) log(key);
  for (const key in given([7, 8])) log(key);
});
program("for-in sees inherited data", () => {
  const o = Object.create(given({ a: 1 }));
  o.b = 2;
  for (const key in o) log(key);
});
program("in at the start of a for loop", () => {
  const o = given({ a: 1 });
  const has = "a" in o;
  for (let i = 0; i < 2; i++) log(has, has);
});
program("signs side by side", () => {
  let a = given(5),
    b = given(2);
  log(a - -b, a + +b, a - --b, a + ++b, -(-a), a++ / 2, given({ default: 8 }).default / 2);
});
program("a statement that starts with a literal", () => {
  if (given(false)) {
    log("no");
  }
  "ab".split(given("")).forEach((s) => log(s));
  if (given(false)) log("no");
  /b/.test(given("b")) && log("match");
});
program("delete", () => {
  const o = given<Record<string, number>>({ a: 1, b: 2 });
  const get = () => o;
  delete o.a;
  delete get().b;
  log(o, "a" in o);
});
program("truncating an array", () => {
  const list = given([1, 2, 3, 4]);
  list.length = 3;
  list.length--;
  log(list.slice());
  list.length = 0;
  list.push(9);
  log(list);
});
program("a missing property named on", () => {
  const o = given<{ on?: boolean; emit?: string; clone?: number }>({});
  const { on = true } = o;
  log(on, o.on, o.emit ?? "-", !o.clone, "on" in o, given({ on: false }).on);
});
program("counting words such as on", () => {
  const counts: Record<string, number> = {};
  for (const word of given(["on", "off", "on", "emit"])) counts[word] = (counts[word] ?? 0) + 1;
  log(counts);
});
program("a very long property name", () => {
  const o = given({ aPropertyWhoseNameIsFarLongerThanTheSixtyThreeBytesThatTheLexerKeeps_1: 1 });
  log(Object.keys(o), o.aPropertyWhoseNameIsFarLongerThanTheSixtyThreeBytesThatTheLexerKeeps_1);
});
program(
  "clearing a stale timer",
  () =>
    new Promise<void>((done) => {
      const stale = setTimeout(() => log("never"), 0);
      clearTimeout(stale);
      setTimeout(
        (word: string) => {
          log(word);
          done();
        },
        1,
        "fired",
      );
      clearTimeout(stale);
      clearTimeout(undefined);
    }),
);
program(
  "an interval stops itself",
  () =>
    new Promise<void>((done) => {
      let n = 0;
      const id = setInterval(() => {
        log(++n);
        if (n === 3) {
          clearInterval(id);
          done();
        }
      }, 1);
    }),
);
program("a do loop after a break", () => {
  let n = 0;
  switch (given<number>(0)) {
    case 0:
      break;
    case 1:
      do log("wrong");
      while (++n < 2);
    case 2:
      log("also wrong");
  }
  log(n);
});
