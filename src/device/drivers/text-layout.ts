/** The font's code for "°", which is two bytes in UTF-8. */
const DEGREE = "\x7f";

/** Breaks `text` into lines of at most `columns` characters of the font, between words where it can. */
export function layOutText(text: string, columns: number): string[] {
  if (/[^ -~\t\r\n]/.test(text.replace(/\xc2\xb0/g, "")))
    throw new Error(
      "The display has only English letters, digits, punctuation and °: write the text with those",
    );
  const lines: string[] = [];
  const plain = text
    .replace(/\xc2\xb0/g, DEGREE)
    .replace(/\r/g, "")
    .replace(/\t/g, " ");
  for (let rest of plain.split("\n")) {
    while (rest.length > columns) {
      const space = rest.lastIndexOf(" ", columns);
      lines.push(rest.substr(0, space > 0 ? space : columns));
      rest = rest.substr(space > 0 ? space + 1 : columns);
    }
    lines.push(rest);
  }
  while (lines.length && !lines[lines.length - 1].trim()) lines.pop();
  return lines;
}
