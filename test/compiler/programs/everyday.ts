// Chores that handlers do: reading numbers and dates, sorting samples, building text.
import { given, log, program } from "../harness";

program("numbers with leading zeros", () => {
  const texts = given(["010", "08", "-007", "+010", "00", "000.5", "0.010", "100", " 010\n"]);
  log(
    texts.map(Number),
    texts.map((text) => +text),
    texts.map((text) => parseFloat(text)),
  );
});
program("text that is no number", () => {
  log(Number(given("x".repeat(70))), Number(given("1e")), parseFloat(given("0x10")), Math.sign(given(NaN)));
  log(Number(given("0x10")), parseFloat(given("1.5 V" + " ".repeat(70) + "or so")), +given(true));
});
program("sorting a long list that is in order", () => {
  const samples = Array.from({ length: 150 }, (_, index) => index);
  log(samples.sort((a, b) => a - b)[149], samples.sort((a, b) => b - a)[0]);
  log(samples.fill(1).sort((a, b) => a - b).length);
});
program("sorting without an order", () => {
  log(given([3, 10, undefined, 2, -1]).sort(), given(["b", "a", "B"]).sort());
  log(new Int16Array(given([300, -2, 1000, 7, 5])).sort().join());
  const deck = {
    cards: 0,
    sort() {
      return ++this.cards;
    },
  };
  log(given(deck).sort());
});
program("the time is a whole number", () => {
  log(
    Number.isInteger(Date.now()),
    Number.isInteger(new Date().getTime()),
    new Date(given(1500.7)).getTime(),
  );
});
program("dates from text", () => {
  const texts = ["2024-02-29", "2024-02", "2024-08-09T08:09:09.080Z", "2024-02-29T12:00+09:00"];
  texts.push("2024-02-29T12:00:00-00:30", "2024-02-29 12:00:00Z", "Tue, 14 Nov 2023 22:13:20 GMT");
  log(given(texts).map((text) => new Date(text).toISOString()));
});
program("text that is no date", () => {
  log(
    given(["", "tomorrow", "2024-13-01", "2024-02-00", "2024-02-29T25:00:00Z"]).map((text) =>
      Date.parse(text),
    ),
  );
  try {
    log(new Date(given("soon")).toISOString());
  } catch (error) {
    log((error as Error).message);
  }
});
program("a month starts on its first day", () => {
  log(new Date(given(2024), 0).getTime() === new Date(given(2024), 0, 1).getTime());
});
program("waiting in a loop", () => {
  const end = Date.now() + 30;
  while (Date.now() < end);
  log(Date.now() >= end);
});
program("the character before the first", () => {
  const text = given("");
  const bytes = given(new Uint8Array(0));
  const last = text.length - 1;
  log(text[text.length - 1], text[last], text[text.indexOf("x")], text.at(-1), bytes[last], bytes.at(-1));
  const offsets: Record<number, string> = given({ [-1]: "before" });
  log(offsets[last], given("ab")[last + 2], bytes.findLast(Boolean));
});
program("separators that overlap", () => {
  log(given("a--b---c").split("--"), given("a\n\n\nb\n\n").split(given("\n\n")), given("").split("--"));
});
program("empty padding", () => {
  log(given("7").padStart(3, given("")), given("7").padEnd(3, ""), given("7").padStart(3, given("0")));
});
program("text that grows while it is being used", () => {
  let text = given("a") + given("z");
  const more = () => ((text += "b"), "c");
  log(text + (text += "x"), text + more(), (text += more()), text);
  const note = {
    text: given("a") + given("z"),
    more() {
      this.text += "b";
      return "c";
    },
  };
  log(note.text + note.more(), (note.text += note.more()));
});
program("a getter that is read for its effect", () => {
  let reads = 0;
  const register = given({
    get status() {
      return ++reads;
    },
  });
  /* eslint-disable @typescript-eslint/no-unused-expressions -- they are the subject */
  register.status;
  given(true) && register.status;
  /* eslint-enable */
  void register.status;
  log((register.status, reads));
});
program("a constructor function that returns a number", () => {
  function Point(this: { x: number }, x: number) {
    return (this.x = x);
  }
  log(new (Point as unknown as new (x: number) => { x: number })(given(2)).x);
});
program("listeners of an event named emit", () => {
  const listeners: Record<string, (() => void)[]> = given({});
  listeners[given("emit")]?.forEach((listener) => listener());
  log(listeners[given("on")]?.length, new Error().message);
});
program("an arrow with a parameter named reset", () => {
  log(given((t: number, reset: boolean) => (reset ? 0 : t))(3, false));
});
program("spreading what may be false", () => {
  const extra = given<boolean>(false) && { level: 2 };
  log({ on: true, ...extra });
});
