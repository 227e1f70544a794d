import type { Disagreement } from "./shapes.ts";
import { likeness, type Statement, wordsBeside } from "./statement.ts";

/** Editions of one document are known to share a subject, so their sentences may be shorter, and reworded a little. */
export const SAME_SENTENCE = { inEditions: { likeness: 0.75, words: 2 }, elsewhere: { likeness: 1, words: 3 } };

export interface Conflict {
  about: Disagreement["about"];
  /** The words in which each side differs from the other; none for a negation. */
  values: [string[], string[]];
}

/** How two sentences that say the same thing differ, if they do. */
export function conflictBetween(a: Statement, b: Statement, areEditions: boolean): Conflict | undefined {
  const least = SAME_SENTENCE[areEditions ? "inEditions" : "elsewhere"];
  if (likeness(a, b) < least.likeness || wordsBeside(a, b).size < least.words) return undefined;

  const differences: Conflict[] = [
    { about: "figure", values: [onlyIn(a, b, "figures"), onlyIn(b, a, "figures")] },
    { about: "date", values: [onlyIn(a, b, "dates"), onlyIn(b, a, "dates")] },
    { about: "name", values: [onlyIn(a, b, "names"), onlyIn(b, a, "names")] },
  ];
  const found = differences.filter(({ values }) => values.some((own) => own.length > 0));
  // A detail that only one side gives contradicts nothing.
  const conflicts = found.filter(({ values }) => values.every((own) => own.length > 0) && !isRespelt(values));
  if (a.isNegated !== b.isNegated) {
    // "No more than 5" and "at most 5" agree, so a negation counts only in otherwise equal words.
    if (likeness(a, b) < 1 || found.length > 0) return undefined;
    return { about: "negation", values: [[], []] };
  }
  // With another name and another figure, it is a sentence about something else.
  return areEditions || found.length === 1 ? conflicts[0] : undefined;
}

/** "HR Links" and "HRLinks", or "Sam" and "Samuel". */
function isRespelt(values: Conflict["values"]): boolean {
  const [first = "", second = ""] = values.map((words) => words.join("").toLowerCase());
  return !/\d/.test(first + second) && (first.startsWith(second) || second.startsWith(first));
}

function onlyIn(own: Statement, other: Statement, part: "figures" | "dates" | "names"): string[] {
  return [...own[part]].flatMap(([value, words]) => (other[part].has(value) || other.topic.has(value) ? [] : words));
}
