export type LogLevel = "none" | "error" | "warn" | "info" | "debug";

let thresholds: Record<string, LogLevel> | undefined;

function write(level: Exclude<LogLevel, "none">, tag: string, text: string): void {
  const threshold = (thresholds && (thresholds["#" + tag] || thresholds["#*"])) || "info";
  const levels = "none error warn info debug";
  if (levels.indexOf(level) > levels.indexOf(threshold)) return;
  console[level](level[0].toUpperCase() + " (" + tag + ") " + text);
}

/** A tagged logger with levels, in place of ESP_LOGI and its kin. */
export const Log = {
  error: (tag: string, text: string): void => write("error", tag, text),
  warn: (tag: string, text: string): void => write("warn", tag, text),
  info: (tag: string, text: string): void => write("info", tag, text),
  debug: (tag: string, text: string): void => write("debug", tag, text),
  /** Sets the most detailed level that is shown for a tag, or for all others with "*". It starts as "info". */
  setLevel(tag: string, level: LogLevel): void {
    thresholds = thresholds || {};
    thresholds["#" + tag] = level;
  },
};
