import { DAY_NAMES } from "../text/weekdays.ts";
import { oncePerEvidence, states } from "./evidence.ts";
import type { Comparison, Finding } from "./finding.ts";
import type { Value } from "./values.ts";
import { textOf, type Wording } from "./wording.ts";

const DAY_GROUPS = /\b(?:(?<weekdays>weekdays)|(?<weekends>weekends)|daily|every ?day|(?:seven|7) days a week)\b/gi;
const THROUGH = /^ ?(?:to|through|thru|until|[-–]) ?$/i;
const HAS_EXCEPTIONS = /\b(?:extend\w*|except|vary\w*|depending|most|mainly)\b/i;
const ALWAYS_OPEN =
  /\b(?:open|operat\w+)\b[^.]{0,40}\b(?:daily|every ?day|(?:seven|7) days a week|Monday (?:to|through) Sunday)\b(?!.*\bexcept)/i;
const WEEK = [0, 1, 2, 3, 4, 5, 6];

/** Days, or a time, in the order in which the claim gives them. */
type Part = { start: number; days: number[]; time?: undefined } | { start: number; time: Value; days?: undefined };

const timetableOf = oncePerEvidence((evidence) => {
  const all = new Set(evidence.all.filter(({ wording }) => isTimetableLine(wording)));
  const lines = Map.groupBy(all, ({ wording }) => wording.values.find((value) => value.kind === "weekday")?.day);
  return { all, lines };
});

/** Against a timetable with a line for each day, the times that a claim gives for a day must be on that day's line. */
export function checkHours({ claim, evidence }: Comparison): Finding[] {
  if (!claim.values.some(({ kind }) => kind === "time") && !ALWAYS_OPEN.test(claim.text)) return [];
  const { lines, all } = timetableOf(evidence);
  if (lines.size < 3) return [];
  const closed = WEEK.find((day) => !lines.has(day));
  if (closed !== undefined && ALWAYS_OPEN.test(claim.text))
    return [
      { kind: "otherHours", label: "unsupported", reason: `The source gives no hours for ${DAY_NAMES[closed]}.` },
    ];
  if (HAS_EXCEPTIONS.test(claim.text)) return [];

  // Times that the prose gives may be of something else, such as a happy hour.
  const isInProse = (time: Value) => evidence.stating(time).some((one) => !all.has(one));
  const slots = slotsOf(claim).filter(({ times }) => !times.some(isInProse));
  const slips = slots.flatMap(({ days, times }, at) =>
    days
      .filter((day) => !slots.slice(at + 1).some((later) => later.days.includes(day)))
      .flatMap((day) =>
        times.filter((time) => !lines.get(day)?.some((line) => states(line, time))).map((time) => ({ day, time })),
      ),
  );
  return slips.slice(0, 1).map(({ day, time }) => ({
    kind: "otherHours",
    label: "contradicted",
    reason: `The source does not give "${textOf(claim, time)}" for ${DAY_NAMES[day]}.`,
    against: lines.get(day)?.[0],
  }));
}

function isTimetableLine({ values, words }: Wording): boolean {
  const count = (kind: Value["kind"]) => values.filter((value) => value.kind === kind).length;
  return count("weekday") === 1 && count("time") > 0 && words.filter(({ isContent }) => isContent).length < 4;
}

/** Each run of days with the run of times that goes with it, whichever comes first. */
function slotsOf(claim: Wording): { days: number[]; times: Value[] }[] {
  const parts = partsOf(claim);
  const opensWithDays = parts[0]?.days !== undefined;
  const slots: { days: number[]; times: Value[] }[] = [];
  for (const [at, { days = [], time }] of parts.entries()) {
    const opens =
      (time === undefined) === opensWithDays && (at === 0 || (parts[at - 1]?.time === undefined) !== opensWithDays);
    if (opens) slots.push({ days: [], times: [] });
    slots.at(-1)?.days.push(...days);
    if (time) slots.at(-1)?.times.push(time);
  }
  return slots;
}

function partsOf({ text, values }: Wording): Part[] {
  const named = values.flatMap((value, at): Part | [] => {
    if (value.kind === "time") return { start: value.start, time: value };
    if (value.kind !== "weekday") return [];
    const before = values[at - 1];
    const from =
      before?.kind === "weekday" && THROUGH.test(text.slice(before.end, value.start)) ? before.day : value.day;
    return {
      start: value.start,
      days: WEEK.slice(0, ((value.day - from + 7) % 7) + 1).map((step) => (from + step) % 7),
    };
  });
  const grouped = [...text.matchAll(DAY_GROUPS)].map(({ index, groups }) => ({
    start: index,
    days: groups?.weekdays ? WEEK.slice(0, 5) : groups?.weekends ? WEEK.slice(5) : WEEK,
  }));
  // "Open every day: Monday from 9…" goes on to say which hours each day has.
  const isDetailed = named.some(({ days }) => days) || grouped.length > 1;
  return [...named, ...grouped.filter(({ days }) => !isDetailed || days !== WEEK)].sort((a, b) => a.start - b.start);
}
