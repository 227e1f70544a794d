import { withDatesSpelled } from "./months.ts";
import { DAY_NAMES } from "./weekdays.ts";

const SHORT_WEEKDAY = /\b(?:Mon|Tues?|Wed|Thu(?:rs?)?|Fri|Sat|Sun)\b/g;
const WORDS = { min: "minimum", max: "maximum", qty: "quantity", amt: "amount", avg: "average", dept: "department" };
/** "30 min" is no minimum. */
const SHORT_WORDS = Object.entries(WORDS).map(([short, word]) => ({
  short: new RegExp(String.raw`(?<!\d )\b${short}\b`, "i"),
  word,
}));

/** Adds the words in which people ask for what a table abbreviates: its dates, "Tue" and "Qty". */
export function withShortFormsSpelled(text: string): string {
  const days = text.match(SHORT_WEEKDAY) ?? [];
  return [
    withDatesSpelled(text),
    ...DAY_NAMES.filter((day) => days.some((short) => day.startsWith(short))),
    ...SHORT_WORDS.flatMap(({ short, word }) => (short.test(text) ? word : [])),
  ].join(" ");
}
