// Spoils one particular of an answer. It shares no code with the checker, whose blind spots it would share too.
import { createHash } from "node:crypto";

export const ALTERATIONS = ["number", "date", "name", "negation"] as const;
export type Alteration = (typeof ALTERATIONS)[number];

const MONTHS = "January February March April May June July August September October November December".split(" ");
const WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split(" ");
const NUMBER_WORDS = "two three four five six seven eight nine ten eleven twelve fifteen twenty thirty".split(" ");
const NAMES = "Martinez Okafor Lindqvist Denver Portland Dropbox Oracle Teams Notion NASA Treasury Outlook".split(" ");
const anyOf = (words: string[]) => `(?:${words.join("|")})`;

const DATE = new RegExp(
  String.raw`\b(?:${anyOf([...MONTHS, ...WEEKDAYS])}|(?<=${anyOf(MONTHS)} )\d\d?|(?:19|20)\d\d)(?![\d-])`,
  "g",
);
const NUMBER = new RegExp(String.raw`\d+(?:,\d{3})*|\b${anyOf(NUMBER_WORDS)}\b`, "g");
const NAME = /(?<=[a-z,] )[A-Z][A-Za-z]{2,}\b/g;
const NEGATOR = /\b(?:can)not\b|\b(?:can|won)['’]t|n['’]t\b| not\b| never\b/g;
const AUXILIARY = /(?<=\w )(?:is|are|was|were|can|must|should|will|may)\b(?! not|['’]t)/g;
const AFFIRMED: Record<string, string> = { cannot: "can", "can't": "can", "won't": "will" };

/** Undefined when the answer has no such particular. The same seed gives the same change. */
export function alterAnswer(answer: string, kind: Alteration, seed: string): string | undefined {
  const bytes = [...createHash("sha256").update(`${seed} ${kind}`).digest()];
  const pick = <One>(options: One[]) => options[(bytes.pop() ?? 0) % options.length];
  const another = (options: string[], word: string) => pick(options.filter((one) => !answer.includes(one))) ?? word;
  const shifted = (digits: string) => {
    const amount = Number(digits.replaceAll(",", ""));
    const steps = kind === "date" ? [1, 2, 4] : [1, 2, 5, amount || 3, -Math.floor(amount / 2) || 3];
    return (amount + (pick(steps) ?? 1)).toLocaleString("en-US", { useGrouping: digits.includes(",") });
  };
  const replaceOne = (pattern: RegExp, change: (text: string) => string, except?: RegExp) => {
    const taken = except ? [...answer.matchAll(except)].map(({ index }) => index) : [];
    const match = pick([...answer.matchAll(pattern)].filter(({ index }) => !taken.includes(index)));
    return match && answer.slice(0, match.index) + change(match[0]) + answer.slice(match.index + match[0].length);
  };

  switch (kind) {
    case "number":
      return replaceOne(NUMBER, (text) => (/\d/.test(text) ? shifted(text) : another(NUMBER_WORDS, text)), DATE);
    case "date":
      return replaceOne(DATE, (text) =>
        /\d/.test(text) ? shifted(text) : another(MONTHS.includes(text) ? MONTHS : WEEKDAYS, text),
      );
    case "name":
      return replaceOne(NAME, (text) => another(NAMES, text), DATE);
    case "negation":
      return (
        replaceOne(NEGATOR, (text) => AFFIRMED[text.replace("’", "'")] ?? "") ??
        replaceOne(AUXILIARY, (text) => `${text} not`)
      );
  }
}
