import { z } from "zod";
import { HOUR_MS } from "../../traces/own/figures.ts";
import { type Period, startOf } from "../../traces/reports/period.ts";

/** Every time zone's days start on a quarter of an hour. */
const STEP_MS = HOUR_MS / 4;

export const timeZone = z
  .string()
  .max(100)
  .refine(isTimeZone, { error: "Not a time zone, such as Europe/Oslo" })
  .default("UTC")
  .describe("Whose hours and days the timeseries has");

function isTimeZone(name: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat("en", { timeZone: name }));
  } catch {
    return false;
  }
}

/** The hours of a day, or the days of a longer range. The first is cut at the range's start. */
export function intervalsOf(range: Period["range"], timeZone: string): { from: number; until: number }[] {
  const hour = range === "24h" ? "numeric" : undefined;
  const clock = new Intl.DateTimeFormat("en", { timeZone, day: "numeric", hour });
  const [start, now] = [startOf(range), Date.now()];
  const intervals = [];
  let [from, shown] = [start, clock.format(start)];
  for (let at = start - (start % STEP_MS) + STEP_MS; from <= now; at += STEP_MS) {
    const next = clock.format(at);
    if (next === shown) continue;
    intervals.push({ from, until: at });
    [from, shown] = [at, next];
  }
  return intervals;
}
