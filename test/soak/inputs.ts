// Generated input: JSON-RPC that is nearly right, and damage to any bytes. Strings here hold bytes.
import fc from "fast-check";

const utf8 = (text: string) => Buffer.from(text).toString("latin1");
const oneOf = (list: string) => fc.constantFrom(...list.split(" "));
const joined = (item: fc.Arbitrary<string>, maxLength: number, separator = "") =>
  fc.array(item, { maxLength, size: "max" }).map((items) => items.join(separator));
const mostly = <T>(usual: fc.Arbitrary<T>, other: fc.Arbitrary<T>, weight = 4) =>
  fc.oneof({ arbitrary: usual, weight }, { arbitrary: other, weight: 1 });

const anyByte = fc.nat(255).map((code) => String.fromCharCode(code));
const goodCharacter = fc.oneof(
  oneOf(String.raw`a [ } , \" \\ \/ \n \u0000 \u0022 \u005c \u00e9 \u4e22 \ud83d\ude00 \\u0041 ' /*`),
  fc
    .string({ unit: "binary", minLength: 1, maxLength: 1 })
    .map((text) => utf8(JSON.stringify(text).slice(1, -1))),
);
const badCharacter = fc.oneof(
  anyByte,
  oneOf(String.raw`\ud83d \ude00 \u12 \uZZZZ \x41 \xff \377 \q \ " ${"${a}"}`),
  oneOf("\xc0\x80 \xed\xa0\x80 \xf4\x90\x80\x80 \xe4\xb8 \xd2\xff\xff \xd1\x05"),
);
const string = mostly(joined(goodCharacter, 8), joined(mostly(goodCharacter, badCharacter), 60)).map(
  (text) => `"${text}"`,
);
const number = fc.oneof(
  fc.integer({ min: -2, max: 102 }).map(String),
  fc.double().map(String),
  oneOf("-0 0.5 1.0 1e2 1E-400 1e999 4294967301 -2147483648 9007199254740993 99999999999999999999"),
  oneOf("010 0x10 0b1 1_0 .5 5. - --1 +1 1e"),
);
const word = oneOf(
  utf8(`true false null undefined "light" "暗い" "\\u6697\\u3044" "5" "true" 'light' \`light\` D8`),
);
const key = oneOf(
  `"n" "ratio" "on" "mode" "text" "list" "length" "0" "valueOf" "toString" "some" "indexOf" "constructor" ` +
    `"__proto__" '__proto__' "\\u005f_proto__" "_\\x5fproto\\__" "prototype" "\xffths" "\xffget" 'n' n ""`,
);
const comma = mostly(fc.constant(","), oneOf(",, ,/**/ ,\t //"), 30);
const trail = mostly(fc.constant(""), fc.constant(","), 15);
const enclose = (open: string, close: string, items: fc.Arbitrary<string[]>) =>
  fc.tuple(items, comma, trail).map(([list, separator, end]) => open + list.join(separator) + end + close);
const member = (name: fc.Arbitrary<string>, value: fc.Arbitrary<string>) =>
  fc.tuple(name, value).map((pair) => pair.join(":"));

const { value } = fc.letrec<{ value: string }>((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    number,
    word,
    string,
    enclose("[", "]", fc.array(tie("value"), { maxLength: 4 })),
    enclose("{", "}", fc.array(member(key, tie("value")), { maxLength: 3 })),
  ),
}));

const nested = fc
  .tuple(fc.nat(300), oneOf(`[ {"a": ['[', [/*]*/`), fc.boolean())
  .map(
    ([depth, open, closes]) =>
      `${open.repeat(depth)}0${(open[0] === "[" ? "]" : "}").repeat(+closes * depth)}`,
  );

/** An object with these members. Each may be left out or spoiled, and others may join them. */
const objectWith = (members: Record<string, fc.Arbitrary<string>>, sound: number) =>
  enclose(
    "{",
    "}",
    fc
      .tuple(
        mostly(fc.constant(""), member(key, mostly(value, nested, 10)), sound / 2),
        ...Object.entries(members).map(([name, usual]) =>
          mostly(
            member(fc.constant(`"${name}"`), usual),
            fc.oneof(
              fc.constant(""),
              member(fc.constant(`"${name}"`), value),
              member(fc.constant(`"${name}"`), value),
              fc.oneof(usual, value).map((text) => `"__proto__":{"${name}":${text}}`),
            ),
            sound,
          ),
        ),
      )
      .map((list) => list.filter(Boolean)),
  );

const digit = fc.nat(10).map(String);
const argumentsOfTool = objectWith(
  {
    n: fc.nat(100).map(String),
    ratio: oneOf("-1 0.25 1"),
    on: oneOf("true false"),
    mode: oneOf(utf8(`"light" "暗い"`)),
    text: string,
    list: mostly(
      enclose("[", "]", fc.array(digit, { maxLength: 4 })),
      value.map((text) => `{"__proto__":[${text}]}`),
      9,
    ),
  },
  8,
);

const request = fc
  .oneof(
    {
      weight: 6,
      arbitrary: fc.constant(["tools/call", { name: fc.constant('"args"'), arguments: argumentsOfTool }]),
    },
    fc.constant(["tools/call", { name: fc.constant('"echo"'), arguments: objectWith({ text: string }, 8) }]),
    fc.constant(["tools/call", { name: string, _meta: objectWith({ progressToken: value }, 4) }]),
    fc.constant(["resources/read", { uri: string.map((text) => `"soak://word/%${text.slice(1)}`) }]),
    fc.constant(["initialize", { protocolVersion: string, capabilities: objectWith({ vision: value }, 4) }]),
    fc.constant(["notifications/cancelled", { requestId: value }]),
    oneOf("tools/list ping resources/list resources/subscribe completion/complete toString __proto__").map(
      (method) => [method, { cursor: value }],
    ),
  )
  .chain(([method, params]) =>
    objectWith(
      {
        jsonrpc: fc.constant('"2.0"'),
        id: fc.oneof(fc.nat().map(String), digit, number, string),
        method: fc.constant(`"${method}"`),
        params: objectWith(params, 20),
      },
      20,
    ),
  );

const splinter = fc.oneof(
  anyByte,
  oneOf('" \\ [ ] { } , : \r\n \r\n\r\n \0 \xff\xff\xff\xff \x7f\xff \x7e 0 -1 99999999999 \xef\xbb\xbf'),
);

/** A function that replaces, inserts, removes or repeats bytes, half of the time near the start. */
export const damage = fc
  .array(fc.tuple(fc.nat(), fc.boolean(), fc.nat(4), splinter), { minLength: 1, maxLength: 3 })
  .map((edits) => (bytes: string) => {
    for (const [place, early, kind, text] of edits) {
      const at = place % (early ? Math.min(bytes.length + 1, 12) : bytes.length + 1);
      const [before, after] = [bytes.slice(0, at), bytes.slice(at)];
      const tails = [
        text + after.slice(text.length),
        text + after,
        after.slice(1),
        "",
        after.slice(0, 40) + after,
      ];
      bytes = before + tails[kind];
    }
    return bytes;
  });

export const messages = fc.oneof(
  { weight: 28, arbitrary: request },
  { weight: 6, arbitrary: fc.tuple(request, damage).map(([text, spoil]) => spoil(text)) },
  { weight: 2, arbitrary: enclose("[", "]", fc.array(mostly(request, value), { maxLength: 3 })) },
  { weight: 2, arbitrary: value },
  { weight: 1, arbitrary: nested },
  { weight: 1, arbitrary: joined(anyByte, 80) },
);
