import type { Range } from "../text/document.ts";
import { rangeOf } from "./calendar.ts";
import { NUMBER_IN_WORDS, numericValue } from "./number-words.ts";

export interface Quantity extends Range {
  kind: "quantity";
  amount: number;
  /** What is measured, and how many of its smallest unit one of these is. */
  unit: Unit | undefined;
  /** "About 3,000" stands for any amount near it, and "over 3,000" for one a little above. */
  hedge: "about" | "over" | "under" | undefined;
  /** "One", "a week", "second" and "out of 5" often count nothing. */
  isFaint: boolean;
}

type Unit = [dimension: string, size: number];

const UNITS: [RegExp, ...Unit][] = [
  [/^(?:%|per ?cent)/, "share", 1],
  [/^(?:\$|usd|dollars?)$/, "dollars", 100],
  [/^cents?$/, "dollars", 1],
  [/^(?:€|eur|euros?)$/, "euros", 1],
  [/^(?:£|gbp)$/, "sterling", 1],
  [/^(?:¥|yen|yuan)$/, "yen", 1],
  [/^(?:ms|milliseconds?)$/, "time", 1],
  [/^(?:secs?|seconds?)$/, "time", 1e3],
  [/^(?:mins?|minutes?)$/, "time", 6e4],
  [/^(?:h|hrs?|hours?)$/, "time", 36e5],
  [/^days?$/, "time", 864e5],
  [/^weeks?$/, "time", 6048e5],
  [/^months?$/, "months", 1],
  [/^(?:yrs?|years?)$/, "months", 12],
  [/^decades?$/, "months", 120],
  [/^(?:mb|megabytes?)$/, "bytes", 1],
  [/^(?:gb|gigabytes?)$/, "bytes", 1e3],
  [/^(?:tb|terabytes?)$/, "bytes", 1e6],
  [/^(?:km|kilomet(?:er|re)s?)$/, "kilometres", 1],
  [/^miles?$/, "miles", 1],
  [/^(?:kg|kilograms?)$/, "kilograms", 1],
  [/^lbs?$/, "pounds", 1],
];
const SCALES: Record<string, number> = {
  k: 1e3,
  thousand: 1e3,
  m: 1e6,
  mn: 1e6,
  million: 1e6,
  b: 1e9,
  bn: 1e9,
  billion: 1e9,
  trillion: 1e12,
};
const ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth".split(" ");
const FAINT: Record<string, number> = {
  ...{ a: 1, an: 1, one: 1, once: 1, single: 1, half: 0.5, both: 2, twice: 2, double: 2, dozen: 12 },
  ...Object.fromEntries(ORDINALS.map((word, at) => [word, at + 1])),
};

const QUANTITY = new RegExp(
  String.raw`(?<currency>[$€£¥] ?|\b(?:USD|EUR|GBP) ?)?(?:(?<minus>(?<![^\s(])[-−])?(?<digits>\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)?|(?<![\p{L}\p{N}.])\.\d+)(?<half> ?½| 1/2\b)?(?:st|nd|rd|th)?(?<scale>(?:k|mn?|bn?)\b|[ -](?:thousand|million|billion|trillion)\b)?|\b(?<words>${NUMBER_IN_WORDS}(?<ordinal>-(?:${ORDINALS.filter((word) => word !== "second").join("|")})\b)?(?<half>[ -]and[ -]a[ -]half\b)?|(?:${Object.keys(FAINT).join("|")})\b))`,
  "giu",
);
const UNIT_AFTER =
  /^\)?\+?[ -]?(?:(?:an?|business|working|work|calendar|full|consecutive|more|additional) )?(%|per cent|\p{L}+)/iu;
const HEDGE =
  /(?:(?<about>about|around|approximately|approx\.|roughly|nearly|almost|some|~)|(?<over>over|more than|at least)|(?<under>under|less than|fewer than)) ?$/i;
const FIGURE_OF_SPEECH = /\bout of (?:5|five|10|ten)\b.{0,11}$|\b(?:7|seven) days a week$/s;
/** How far from a hedged amount the stated one may lie. */
const NEAR = 0.1;

export function quantitiesIn(text: string): Quantity[] {
  return [...text.matchAll(QUANTITY)].flatMap((match) => {
    const { currency, minus, digits, half, ordinal = "", scale = "", words = "" } = match.groups ?? {};
    const { start, end } = rangeOf(match);
    const [suffix = "", name = ""] = UNIT_AFTER.exec(text.slice(end, end + 40)) ?? [];
    const unitAfter = currency ? undefined : unitOf(name);
    if (/^an?$/i.test(words) && !unitAfter) return [];

    const faint = FAINT[words.toLowerCase()];
    const before = text.slice(Math.max(0, start - 16), start);
    const cardinal = words.slice(0, words.length - ordinal.length - (half?.length ?? 0));
    const whole = digits
      ? Number(digits.replaceAll(",", ""))
      : (faint ?? numericValue(cardinal) + (FAINT[ordinal.slice(1)] ?? 0));
    const size = (SCALES[scale.toLowerCase().replace(/^[ -]/, "")] ?? 1) * (minus ? -1 : 1);
    const { about, over, under } = HEDGE.exec(before)?.groups ?? {};
    return {
      kind: "quantity",
      start,
      end: end + (unitAfter ? suffix.length : 0),
      amount: (whole + (half ? 0.5 : 0)) * size,
      unit: currency ? unitOf(currency.trim()) : unitAfter,
      hedge: about ? "about" : over ? "over" : under ? "under" : undefined,
      isFaint:
        (faint !== undefined && !(/^(?:one|half)$/i.test(words) && unitAfter)) ||
        FIGURE_OF_SPEECH.test(before + text.slice(start, end + 12)),
    };
  });
}

/** "$2.5M" equals "2,500,000", and "two weeks" equals "14 days". "18 weeks" is not "18 days". */
export function isSameQuantity(claimed: Quantity, stated: Quantity): boolean {
  const [own, theirs] = [claimed.unit, stated.unit];
  if (own && theirs && own[0] !== theirs[0]) return false;
  const amount = own && theirs ? (stated.amount * theirs[1]) / own[1] : stated.amount;
  const excess = (amount - claimed.amount) / (Math.abs(claimed.amount) || 1);
  if (Math.abs(excess) < 1e-15) return true;
  if (!claimed.hedge || Math.abs(excess) > NEAR || !isRounder(claimed.amount, amount)) return false;
  return claimed.hedge === "about" || (claimed.hedge === "over") === excess > 0;
}

/** "At least 29 days" is no rounding of 30. */
function isRounder(rounded: number, exact: number): boolean {
  const figures = (amount: number) => amount.toExponential().indexOf("e");
  return figures(rounded) < figures(exact);
}

function unitOf(name: string): Unit | undefined {
  const found = UNITS.find(([pattern]) => pattern.test(name.toLowerCase()));
  return found && [found[1], found[2]];
}
