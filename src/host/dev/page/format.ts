export function duration(milliseconds: number): string {
  if (milliseconds >= 1000) return `${(milliseconds / 1000).toFixed(2)} s`;
  return `${milliseconds.toFixed(milliseconds < 10 ? 1 : 0)} ms`;
}

const clockFormat = new Intl.DateTimeFormat("en-GB", { timeStyle: "medium" });

export function clock(time: number): string {
  return clockFormat.format(time);
}

export function count(value: number): string {
  return value.toLocaleString("en");
}
