import { ENGLISH, stopWordsOf } from "../text/languages.ts";
import { termsOf, wordsOf } from "../text/terms.ts";
import { isSameValue, valuesIn } from "./values.ts";

const WORD = String.raw`\p{Lu}[\p{L}\p{M}'’-]{0,40}`;
const NAME = `${WORD}(?: ${WORD}){0,3}`;
const OWNER_AFTER = new RegExp(
  String.raw`\b(?:(?:[Oo]wned|[Ll]ed|[Mm]anaged) by|[Aa]ssigned to|(?:[Oo]wner|[Aa]ssignee)(?::| is)) (${NAME})`,
  "gu",
);
const OWNER_BEFORE = new RegExp(
  String.raw`(?<![\p{L}'’-])(${NAME}) (?:owns|is (?:responsible for|in charge of|the owner|the assignee))\b`,
  "gu",
);
const SENTENCE_START = /(?:^|\n|[.!?:] )$/;

/** Whether the evidence has the owners and the dates that the text states. Null when it states none. */
export function statedFactsPass(text: string, evidence: string): Record<"owners" | "dates", boolean | null> {
  const owners = ownerTermsIn(text);
  const dates = valuesIn(text).filter(({ kind }) => kind === "date");
  const terms = new Set(owners.length > 0 ? termsOf(evidence, ENGLISH) : []);
  const stated = dates.length > 0 ? valuesIn(evidence) : [];
  return {
    owners: owners.length > 0 ? owners.every((term) => terms.has(term)) : null,
    dates: dates.length > 0 ? dates.every((date) => stated.some((other) => isSameValue(date, other))) : null,
  };
}

function ownerTermsIn(text: string): string[] {
  const names = [
    ...text.matchAll(OWNER_AFTER).map(([, name = ""]) => name),
    // Any word has a capital at the start of a sentence: "Staff is responsible for", "Today Ana owns".
    ...text.matchAll(OWNER_BEFORE).map(({ 1: name = "", index }) => {
      return SENTENCE_START.test(text.slice(Math.max(0, index - 2), index)) ? name.replace(/^\S+/, "") : name;
    }),
  ];
  const words = wordsOf(names.join(" ")).filter((word) => !stopWordsOf(ENGLISH).has(word));
  return termsOf(words.join(" "), ENGLISH);
}
