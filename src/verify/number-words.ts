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
