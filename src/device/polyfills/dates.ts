/** The firmware's has a fraction of a millisecond. */
export function now(): number {
  return Math.floor(Date.now());
}

/** In minutes east of UTC, from "Z", "+09", "+0900" or "+09:00". */
function zoneOffset(zone: string): number {
  if (zone === "Z") return 0;
  const digits = zone.replace(":", "").padEnd(5, "0");
  if (!/^[-+][0-2]\d[0-5]\d$/.test(digits)) return NaN;
  return parseInt(digits.substr(0, 3), 10) * 60 + parseInt(digits[0] + digits.substr(3), 10);
}

/** The firmware gives some date for any text, and drops a time that has a space before it or no seconds. */
export function parse(text: string): number {
  if (/^[A-Za-z]/.test(text)) return Date.parse(text) || (text.includes("1970") ? 0 : NaN);
  const found = /^([\d-]+)[T ]*([\d:]*)\.*(\d*)(.*)$/.exec(text);
  if (!found) return NaN;
  const date = found[1] + "0000-01-01".substr(found[1].length);
  const clock = found[2] + "00:00:00".substr(found[2].length);
  const isValid =
    /^\d\d\d\d-\d\d-\d\dT\d\d:[0-5]\d:[0-5]\d$/.test(date + "T" + clock) &&
    found[1].length % 3 === 1 &&
    date.substr(5, 2) >= "01" &&
    date.substr(5, 2) <= "12" &&
    date.substr(8) >= "01" &&
    date.substr(8) <= "31" &&
    clock <= "24:00:00";
  if (!isValid) return NaN;
  // A date alone is in UTC, and a time with no zone is local.
  const zone = found[4] || (found[2] ? "" : "Z");
  const milliseconds = parseInt((found[3] + "000").substr(0, 3), 10);
  return (
    Date.parse(date + "T" + clock + (zone && "Z")) + milliseconds - (zone ? zoneOffset(zone) * 60000 : 0)
  );
}

/** The argument of `new Date(value)`, as the number that it stands for. */
export function timeOf(value: string | number | Date): number {
  if (typeof value === "string") return parse(value);
  const time = +value;
  return time < 0 ? Math.ceil(time) : Math.floor(time);
}

/** The firmware's writes nonsense for an invalid date. */
export function toISOString(this: Date): string {
  if (isNaN(this.getTime())) throw new Error("Invalid time value");
  return this.toISOString();
}
