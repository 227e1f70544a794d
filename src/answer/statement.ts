import { ENGLISH, stopWordsOf } from "../text/languages.ts";
import { MONTH } from "../text/months.ts";
import { stemFor } from "../text/stem.ts";
import { WEEKDAY } from "../verify/calendar.ts";
import { withDigits } from "../verify/number-words.ts";

const TOKEN = /[$€£]?\d+(?:[.,:/-]\d+)*(?:\p{L}+|%)?|\p{L}[\p{L}\p{M}\p{N}]*(?:['’]\p{L}+|-\d+)?/gu;
const NEGATION = /^(?:no|not|never|cannot|\p{L}+n['’]t)$/u;
const MONTH_OR_DAY = new RegExp(`^(?:${MONTH}|(?=.*day)${WEEKDAY})$`);
const UNIT = /^(?:second|minute|hour|day|week|month|year)s?$/;
/** Writers swap these without changing what they say. */
const LIGHT_VERB = /^(?:gets?|receives?|given|entitled)$/;
const SCALES: Record<string, number> = { k: 1e3, m: 1e6, bn: 1e9 };

/** Each value in a form that can be compared, with the words that give it. */
type Values = Map<string, string>;

/** A sentence, split into what it is about and the particulars that another source could give otherwise. */
export interface Statement {
  topic: Set<string>;
  figures: Values;
  dates: Values;
  names: Values;
  isNegated: boolean;
}

export function statementOf(sentence: string, language: string): Statement {
  const statement: Statement = {
    topic: new Set(),
    figures: new Map(),
    dates: new Map(),
    names: new Map(),
    isNegated: false,
  };
  const tokens = (language === ENGLISH ? withDigits(sentence) : sentence).match(TOKEN) ?? [];
  const [stem, stopWords] = [stemFor(language), stopWordsOf(language)];
  for (const [at, token] of tokens.entries()) {
    const word = token.toLowerCase();
    const [before = "", after = ""] = [tokens[at - 1], tokens[at + 1]];
    // A capital says nothing at the start of a sentence, unless a surname follows.
    const isName = /^\p{Lu}/u.test(token) && (at > 0 || /^\p{Lu}\p{Ll}/u.test(after));
    if (language === ENGLISH && NEGATION.test(word)) statement.isNegated = true;
    else if (MONTH_OR_DAY.test(token)) statement.dates.set(word.slice(0, 3), token);
    else if (isFigure(word)) {
      const unit = UNIT.test(after) ? ` ${after}` : "";
      const isDate = MONTH_OR_DAY.test(before) || MONTH_OR_DAY.test(after) || /^(?:19|20)\d\d(?:$|-)/.test(word);
      statement[isDate && !unit ? "dates" : "figures"].set(figureOf(word) + unit.replace(/s$/, ""), token + unit);
    } else if (stopWords.has(word) || LIGHT_VERB.test(word) || (UNIT.test(word) && isFigure(before))) continue;
    else if (isName || /\d/.test(word)) statement.names.set(stem(word), token);
    else statement.topic.add(stem(word));
  }
  return statement;
}

/** From 0 to 1: how far two statements are about the same, whatever their figures. */
export function likeness(a: Statement, b: Statement): number {
  const [first, second] = [wordsBeside(a, b), wordsBeside(b, a)];
  return (2 * first.intersection(second).size) / (first.size + second.size) || 0;
}

/** Its topic, and those of its names that the other has too, with a capital or without. */
export function wordsBeside(own: Statement, other: Statement): Set<string> {
  return new Set([...own.topic, ...own.names.keys().filter((name) => other.names.has(name) || other.topic.has(name))]);
}

function isFigure(word: string): boolean {
  return /^(?:[$€£]?\d|one$)/.test(word);
}

/** "$2.5M" equals "2,500,000", "9:00" equals "9", and "1st" equals "1". */
function figureOf(word: string): string {
  const bare = word.replace(/^[$€£]|,(?=\d{3})|:00|(?:st|nd|rd|th|%)$/g, "").replace(/^one$/, "1");
  const [, digits, scale = ""] = /^(\d+(?:\.\d+)?)(k|m|bn)?$/.exec(bare) ?? [];
  return digits ? (Number(digits) * (SCALES[scale] ?? 1)).toPrecision(12) : bare;
}
