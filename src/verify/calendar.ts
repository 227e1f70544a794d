import type { Range } from "../text/document.ts";
import { MONTH } from "../text/months.ts";

const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const WEEKDAYS = "mon tue wed thu fri sat sun".split(" ");
export const WEEKDAY = String.raw`(?:(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)days?|Mon|Tues?|Wed|Thu(?:rs)?|Fri)\b`;
const DAY = String.raw`(?<day>[0-2]?\d|3[01])(?:st|nd|rd|th)?\b`;
const YEAR = String.raw`(?:,? (?<year>(?:1\d|20)\d\d)\b)?`;
const MERIDIEM = String.raw`[ap]\.?m\b`;

const DATES = [
  String.raw`\b(?<year>\d{4})[-/](?<month>0?[1-9]|1[0-2])[-/](?<day>[0-3]?\d)(?!\d)`,
  String.raw`\b(?<month>[0-3]?\d)(?<mark>[/.])(?<day>[0-3]?\d)\k<mark>(?<year>\d{4})\b`,
  String.raw`\b(?<month>${MONTH})\.? (?:the )?${DAY}(?![:.,]\d)${YEAR}`,
  String.raw`(?<![\d:.,$])\b${DAY}(?: of |[ -])(?<month>${MONTH})${YEAR}`,
].map((pattern) => new RegExp(pattern, "gi"));
// "May" and "March" are verbs too, so alone they need a capital and a word before them.
const LONE_MONTH = new RegExp(
  String.raw`\b(?<month>(?!Ma[yr])${MONTH}|(?<=[\p{L},] |-)${MONTH}|${MONTH}(?= \d{4}))(?! \p{Lu}\p{Ll})${YEAR}`,
  "gu",
);
const TIME = new RegExp(
  String.raw`(?<![\d:.$])(?<hour>[01]?\d|2[0-4])(?:[:.](?<minute>[0-5]\d)(?= ?${MERIDIEM})|:(?<clock>[0-5]\d|0)(?::\d\d)?(?!\d)|(?= ?(?:${MERIDIEM}|o'clock)|(?: ?[-–] ?| to | or )\d[\d:]{0,4} ?${MERIDIEM}))(?: ?(?<half>${MERIDIEM}))?|\b(?<named>noon|midnight)\b`,
  "gi",
);
const NAMED_WEEKDAY = new RegExp(String.raw`\b${WEEKDAY}`, "g");

export type Moment = Range &
  (
    | { kind: "date"; readings: { month: number; day: number | undefined }[]; year: number | undefined }
    /** In minutes from midnight. "9:30" can be read in two ways. */
    | { kind: "time"; readings: number[] }
    | { kind: "weekday"; day: number }
  );

export const rangeOf = (match: RegExpExecArray): Range => ({ start: match.index, end: match.index + match[0].length });

/** Dates, times and weekdays. They may overlap, and then the first is meant. */
export function momentsIn(text: string): Moment[] {
  return [
    ...[...DATES, LONE_MONTH].flatMap((pattern) => [...text.matchAll(pattern)].filter(isDate).map(dateOf)),
    ...text.matchAll(TIME).map(timeOf),
    ...text
      .matchAll(NAMED_WEEKDAY)
      .map((match): Moment => ({ ...rangeOf(match), kind: "weekday", day: WEEKDAYS.indexOf(firstLetters(match[0])) })),
  ];
}

/** Whether `stated` bears out `claimed`, which may say less: "November" for "Nov 15". */
export function isSameMoment(claimed: Moment, stated: Moment): boolean {
  if (claimed.kind === "weekday") return stated.kind === "weekday" && claimed.day === stated.day;
  if (claimed.kind === "time")
    return stated.kind === "time" && claimed.readings.some((minutes) => stated.readings.includes(minutes));
  if (stated.kind !== "date" || (claimed.year && stated.year && claimed.year !== stated.year)) return false;
  return claimed.readings.some(({ month, day }) =>
    stated.readings.some((other) => other.month === month && (day === undefined || other.day === day)),
  );
}

const firstLetters = (name: string) => name.slice(0, 3).toLowerCase();

/** Not the verb in "30 may attend". */
const isDate = ({ groups }: RegExpExecArray) => groups?.month !== "may" || groups.year !== undefined;

function dateOf(match: RegExpExecArray): Moment {
  const { year, month = "", day, mark } = match.groups ?? {};
  const reading = { month: Number(month) || MONTHS.indexOf(firstLetters(month)) + 1, day: Number(day) || undefined };
  // 03/04/2025 is in March or in April, by country.
  const readings = mark ? [reading, { month: Number(day), day: Number(month) }] : [reading];
  return { ...rangeOf(match), kind: "date", readings, year: Number(year) || undefined };
}

function timeOf(match: RegExpExecArray): Moment {
  const { hour: written = "", minute, clock, half, named } = match.groups ?? {};
  const hour = Number(written);
  const isAfternoon = /^(?:p|noon)/i.test(half ?? named ?? "");
  const isPlain = hour > 12 || written.startsWith("0");
  const hours = isPlain
    ? [hour % 24]
    : half || named
      ? [(hour % 12) + (isAfternoon ? 12 : 0)]
      : [hour % 12, (hour % 12) + 12];
  return { ...rangeOf(match), kind: "time", readings: hours.map((one) => 60 * one + Number(minute ?? clock ?? 0)) };
}
