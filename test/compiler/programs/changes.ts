// Values that change while something else is using them.
import { given, later, log, program } from "../harness";

program("removing items in a loop over them", () => {
  const jobs = given([1, 2, 2, 3, 4]);
  for (const job of jobs) if (job % 2 === 0) log(jobs.splice(jobs.indexOf(job), 1));
  const queue = given(["a", "b", "c", "d"]);
  queue.forEach((item, index) => log(item, index, queue.shift()));
  const stack = given([1, 2, 3, 4]);
  log(
    jobs,
    queue,
    stack.map((item) => item + stack.pop()!),
  );
  const rest = given([1, 2, 3, 4, 5]);
  log(rest.filter((item) => rest.shift() !== item || item === 1));
});
program("adding items in a loop over them", () => {
  const found = given([1, 2]);
  found.forEach((item) => found.length < 9 && found.push(item * 10));
  log(
    found,
    found.map((item) => found.length < 9 && found.unshift(item)),
  );
  const waiting = given([3]);
  for (const item of waiting) if (item) waiting.push(item - 1);
  log(waiting);
});
program("a listener that removes itself", () => {
  class Emitter {
    private listeners: (() => void)[] = [];
    subscribe(listener: () => void) {
      this.listeners.push(listener);
      return () => this.listeners.splice(this.listeners.indexOf(listener), 1);
    }
    fire() {
      this.listeners.forEach((listener) => listener());
    }
  }
  const emitter = new Emitter();
  const stop = emitter.subscribe(() => log("once", stop().length));
  for (const name of ["second", "third"]) emitter.subscribe(() => log(name));
  emitter.fire();
  emitter.fire();
});
program("a function that removes what a loop is on", async () => {
  const alarms = given([5, 6, 7, 8]);
  const cancel = (alarm: number) => alarms.splice(alarms.indexOf(alarm), 1);
  const reports: (() => number)[] = [];
  outer: for (const alarm of alarms) {
    reports.push(() => alarm);
    for (const limit of [7]) if (alarm > limit) continue outer;
    cancel(alarm);
  }
  log(
    alarms,
    reports.map((report) => report()),
  );
  for (const alarm of alarms) alarms.length = await later(alarm & 1);
  log(alarms);
});
program("concat with undefined", () => {
  const readings = given<(number | undefined)[]>([1]);
  const missing = given<number | undefined>(undefined);
  log(readings.concat(missing, 2, [3, missing]), readings.concat(missing).length, readings.concat(readings));
  log(given("a").concat(given("b")), readings.concat(...given([[4], [5]])));
});
program("an index that becomes negative", () => {
  const blank: string = given("  ");
  let end = 1;
  while (blank[end] === " ") end--;
  const letter = (text: string, at: number) => text[at] ?? "none";
  const byte = (bytes: Uint8Array, at: number) => bytes[at];
  const NOTES = "CDEFGAB";
  const note = (step: number) => NOTES[step];
  log(
    end,
    given([-1, 0]).map((at) => [letter("ab", at), byte(new Uint8Array(1), at), note(at)]),
  );
});
program("text that a function returned, appended to before it is used", () => {
  let text = given("a") + given("b");
  const get = () => text;
  const add = () => (text += "c");
  log(get() + add(), get() + add());
  class Report {
    private body = given("x") + given("y");
    current() {
      return this.body;
    }
    extend() {
      this.body += "z";
      return "!";
    }
  }
  const report = new Report();
  log(report.current() + report.extend(), report.current());
});
program("two dates of the same time", () => {
  const start = new Date(given(5000));
  const copy = new Date(start);
  const isSame = (one: Date, other?: Date) => one === other;
  log(
    start === copy,
    start !== copy,
    start == copy,
    isSame(start, copy),
    isSame(start, start),
    isSame(start),
  );
  log(start <= copy, start.getTime() === copy.getTime(), start === copy);
});
program("a static field that changes after a subclass is declared", () => {
  class Part {
    static count = 0;
    static unit = "mm";
    constructor() {
      Part.count++;
    }
    static get summary() {
      return `${Part.count} parts`;
    }
    static report() {
      return this.count + this.unit;
    }
  }
  class Wheel extends Part {}
  class Spare extends Wheel {}
  log(given([new Wheel(), new Spare()]).length, Wheel.count, Spare.report(), Spare.summary);
  Part.unit = "cm";
  Wheel.count += 10;
  log(Part.report(), Wheel.report(), Spare.report());
});
program("two buffers with the same contents", () => {
  const [first, second] = [new Uint8Array(2), new Uint8Array(2)];
  const spare = new Float32Array(given([0.5]));
  const swap = (shown: Uint8Array) => (shown === first ? second : first);
  swap(given(second))[1] = 7;
  log(
    first.join(),
    second.join(),
    spare === given(spare),
    spare !== given(new Float32Array(spare)),
    spare[0],
  );
});
program("a copy of an object that has a getter", () => {
  const tank = {
    litres: given(30),
    get share() {
      return this.litres / 120;
    },
  };
  const before = { ...tank, name: "rain" };
  const { litres, ...rest } = tank;
  tank.litres *= 2;
  log(before, litres, rest, Object.assign({}, given(null), tank), Object.values(tank), Object.entries(tank));
});
