import type { Retrieval } from "../search/retrieve.ts";
import { LONGEST_ANSWER } from "./choose-quotes.ts";
import { candidatesOf, type QuoteCandidate } from "./quote-candidates.ts";

const ASKS_WHAT_IT_DOES = /^(?:what does|how does|where is|explain|show)\b/i;
/** Spelt as no English word is: `late_fee`, `lateFee` or `fee()`. */
const IDENTIFIER = /\b(?:\w+_\w+|\w*[a-z][A-Z]\w*|\w+(?=\(\)))/g;
/** In Go a receiver may stand before the name. */
const DEFINED_NAME = /\b(?:def|function|func|fn|fun|sub|class|struct|interface|const) (?:\([^()]{1,80}\) )?(\w+)/;

/** The opening of the definition that a question names. The reader learnt on prose, and finds no answer in bare code. */
export function quoteDefinition(question: string, retrieval: Retrieval): QuoteCandidate[] {
  const names: string[] = (ASKS_WHAT_IT_DOES.test(question) && question.match(IDENTIFIER)) || [];
  if (names.length === 0) return [];
  const lines = candidatesOf(question, retrieval).filter(({ unit }) => unit.kind === "code" && unit.location?.line);
  const definition = lines.find(({ text }) => names.includes(DEFINED_NAME.exec(text)?.[1] ?? ""));
  let room = LONGEST_ANSWER;
  return lines.filter(({ hit, unit, text }) => {
    if (hit !== definition?.hit || unit.block !== definition.unit.block) return false;
    room -= text.length + 1;
    return room >= 0;
  });
}
