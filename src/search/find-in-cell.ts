import { MONTH } from "../text/months.ts";
import { withShortFormsSpelled } from "../text/short-forms.ts";
import { type QuestionWord, termsOf } from "../text/terms.ts";

/** The 17 of "$17.62" names nothing. */
const DECIMAL = /^\P{L}{0,3}?\d[\d,]*\.\d\d?[^\p{L}\d.]*$/u;
const NAMES_MONTH = new RegExp(String.raw`\b${MONTH}`, "i");
/** In "10 October" the 10 is a day, and must not find the month of 2026-10-03. */
const MONTH_NUMBER = /(?<=\b\d{4})-\d\d\b|(?<=\b\d\d?)\.\d\d?(?=\.\d{4})/g;
const REMARK = /(?<=\S) *\([^()]*\)$/;

interface Finding {
  found: QuestionWord[];
  fit: number;
  isSpelled: boolean;
}

/** Finds the question's words in a text, and remembers it: names and many values recur in every row. */
export function finderOf(question: string, words: QuestionWord[]): (text: string, language: string) => Finding {
  const known = new Map<string, Finding>();
  const questionTerms = new Map<string, Set<string>>();
  const namesMonth = NAMES_MONTH.test(question);

  function findIn(text: string, language: string): Finding {
    const spelled = withShortFormsSpelled(text);
    const all = termsOf(namesMonth ? spelled.replace(MONTH_NUMBER, " ") : spelled, language);
    const terms = new Set(DECIMAL.test(text) ? all.slice(0, 1) : all);
    const found = words.filter((word) => word.terms.some((term) => terms.has(term)));
    if (found.length === 0) return { found, fit: 0, isSpelled: false };

    // Stop words count here, for the sake of "Plan A".
    const own = new Set(termsOf(text, language));
    const asked = questionTerms.getOrInsertComputed(language, () => new Set(termsOf(question, language)));
    const shared = Math.max(found.length, own.intersection(asked).size);
    // "Widget" fits a question about it better than "Widget Pro" does, and "Widget 12" better than "Widget" and "12".
    const fit = shared ** 3 / Math.max(shared, own.size);
    // A month is enough to name a date.
    const isDate = spelled !== text && !/\p{L}{2}/u.test(text.replace(NAMES_MONTH, ""));
    const isSpelled = isDate || termsOf(text.replace(REMARK, ""), language).every((term) => asked.has(term));
    return { found, fit, isSpelled };
  }

  return (text, language) => known.getOrInsertComputed(`${language} ${text}`, () => findIn(text, language));
}
