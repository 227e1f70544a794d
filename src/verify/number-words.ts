import { ENGLISH, stopWordsOf } from "../text/languages.ts";
import { stemFor } from "../text/stem.ts";

const UNITS = "one two three four five six seven eight nine".split(" ");
const TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split(" ");
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");
const VALUES = new Map([
  ...["zero", ...UNITS, ...TEENS].map((word, at) => [word, at] as const),
  ...TENS.map((word, at) => [word, 20 + at * 10] as const),
]);
const SCALES = new Map(Object.entries({ hundred: 100, thousand: 1e3, million: 1e6, billion: 1e9 }));

const anyOf = (words: Iterable<string>) => String.raw`(?:${[...words].join("|")})\b`;
const SMALL = `(?:${anyOf(TENS)}[ -]${anyOf(UNITS)}|${anyOf(VALUES.keys())})`;
const SCALE = anyOf(SCALES.keys());
const LARGE = String.raw`(?:(?:${SMALL}|\d+(?:\.\d+)?) )?${SCALE}(?: ${SCALE}| (?:and )?${SMALL}(?: ${SCALE})?)*`;
export const NUMBER_IN_WORDS = `(?:${LARGE}|${SMALL})`;
const NUMBER = new RegExp(String.raw`\b${NUMBER_IN_WORDS}`, "gi");

/** Writes English numbers in digits. A lone "one" stays, because it is often a pronoun. */
export function withDigits(text: string): string {
  return text.replace(NUMBER, (number) => (/^one$/i.test(number) ? number : ` ${numericValue(number)} `));
}

/** "One week" is a figure where the passages count weeks, unless they also speak of "a week". */
export function withCountingOneAsDigit(sentence: string, passages: string): string {
  const stem = stemFor(ENGLISH);
  const stemsAfter = (pattern: RegExp) =>
    [...passages.toLowerCase().matchAll(pattern)]
      .flatMap((match) => match.slice(1))
      .filter((word) => word && !stopWordsOf(ENGLISH).has(word))
      .map(stem);
  return sentence.replace(/(?<!\bno[ -])\bone(?=[ -]([a-z]+))/gi, (one, next: string) => {
    const noun = stem(next.toLowerCase());
    const isCounted = stemsAfter(/(?:\d|\bone)[ -]+(?=([a-z]+)(?: ([a-z]+))?)/g).includes(noun);
    return isCounted && !stemsAfter(/\ban? (?=([a-z]+))/g).includes(noun) ? " 1 " : one;
  });
}

export function numericValue(number: string): number {
  let total = 0;
  let group = 0;
  for (const word of number.toLowerCase().split(/[ -]/)) {
    const scale = SCALES.get(word);
    if (scale === 100) group = (group || 1) * scale;
    else if (scale) [total, group] = [total + (group || 1) * scale, 0];
    else if (word !== "and") group += VALUES.get(word) ?? Number(word);
  }
  return Math.round(total + group);
}
