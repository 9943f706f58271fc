import { given, log, program } from "../harness";

program("text in other scripts", () => {
  const s = given("温度") + "\u00e9\u{1F600}";
  log(s, s.includes("度"), s === "温度é😀", `${s}!`, given({ 鍵: 1 }).鍵);
});
program("escapes", () => {
  log([given("a\tb\0\\\"'`\u0001")], given("\x41"), given("").length);
});
program("trimming and padding", () => {
  const s = given("  a b ");
  log(
    [s.trimStart(), s.trimEnd(), s.trim(), given(" ").trimEnd()],
    given("7").padStart(3, "0"),
    given("ab").repeat(2),
  );
});
program("code points", () => {
  log(
    given(["A", "é", "日", "😀"]).map((s) => s.codePointAt(0)),
    String.fromCodePoint(given(0x41), 0xe9, 0x65e5, 0x1f600),
  );
});
program("split with a limit", () => {
  log(given("a=b=c").split("=", 2), given("a,b").split(","), given("abc").split("", 1));
});
program("split on a pattern", () => {
  log(given("a, b ,c").split(/\s*,\s*/), given("a1b").split(/(\d)/), given(" a").split(/\s+/));
});
program("replace with $ marks", () => {
  log(
    given("a-b").replace("-", "[$&]"),
    given("ab").replace(/(a)(b)/, "$2$1$$"),
    given("a.b.c").replaceAll(".", given("$")),
    given("aa").replace(/a/g, "b"),
  );
});
program("replace with a function", () => {
  log(
    given("a b").replace(" ", () => "_"),
    given("x1y22").replace(/(\d+)/g, (_all, digits, at) => `<${digits}@${at}>`),
    given("ab").replaceAll("", "-"),
  );
});
program("match", () => {
  log(
    given("t=21.5")
      .match(/(\w)=([\d.]+)/)!
      .slice(),
    given("a1b2").match(/\d/g),
    given("abc").match(/\d/g),
    given("abc").match(/\d/),
  );
});
program("matchAll and search", () => {
  for (const m of given("a=1,b=2").matchAll(/(\w)=(\d)/g)) log(m[1], m[2], m.index);
  log(given("hello").search(/l+/), given("x").search(/y/));
});
program("exact counts in a pattern", () => {
  log(
    given(["#ff8800", "#FF8800", "#ff88", "#ff88001"]).map((s) => /^#[0-9a-f]{6}$/i.test(s)),
    /\d{2,}/.exec(given("1 234"))![0],
  );
});
program("plus needs one", () => {
  log(/^a+a$/.test(given("a")), /^.+$/.test(given("")), /^[^,]+$/.test(given("")), /^\d+$/.test(given("12")));
});
program("a dot stops at a line's end", () => {
  log(/a.b/.test(given("a\nb")), /a.b/s.test(given("a\nb")), /a\.b/.test(given("axb")));
});
program("choices in a pattern", () => {
  log(
    given(["cat", "dog", "cow"]).map((s) => /^cat$|^dog$/.test(s)),
    given("a|b/c").replace(/[|/]/g, " "),
    /red|green/.exec(given("a green"))![0],
  );
});
program("text in a pattern", () => {
  log(
    /温度(\d+)/.exec(given("今の温度25"))![1],
    given("a😀b").replace(/😀/u, "-"),
    new RegExp("^a\\d").test(given("a1")),
  );
});
program("URI components", () => {
  const encoded = encodeURIComponent(given("a b&日本/~"));
  log(encoded, decodeURIComponent(encoded + "ab%41"), btoa(given("hi")), atob("aGk="));
});
program("a needle that runs past the end", () => {
  const text = given("abc");
  log(
    text.indexOf("cd"),
    text.includes("cd"),
    text.replace("cd", "X"),
    text.match("cd"),
    text.indexOf("bc", 1),
  );
  log(text.includes(given("")), given(["cd"]).includes("cd"), text.indexOf("ab", 2));
});
