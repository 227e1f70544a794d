import { coverage } from "../search/coverage.ts";
import type { Retrieval } from "../search/retrieve.ts";
import { trailOf } from "../sources/chunk.ts";
import { LONGEST_ANSWER } from "./choose-quotes.ts";
import { candidatesOf, type QuoteCandidate } from "./quote-candidates.ts";

const ASKS_FOR_CLAUSE =
  /^(?:what(?:['’]s| is| does)(?: in)?|show(?: me)?|quote|read) (?:clause|section|article|paragraph|item|rule|§) ?(\d+(?:\.\d+)*)(?: (?:of|in) (.+?))?(?: (?:say|state|cover|about))?\W*$/i;
const OPENING_NUMBER = /^[\s#]*(?:(?:clause|section|article|rule|§) ?)?(\d+(?:\.\d+)*)[.):]?(?:\s|$)/i;

/** The opening of the clause that a question names by its number alone, in which the reader finds nothing to answer. */
export function quoteClause(question: string, retrieval: Retrieval): QuoteCandidate[] {
  const [, number, document = ""] = ASKS_FOR_CLAUSE.exec(question) ?? [];
  if (!number) return [];
  const inTitle = retrieval.words.filter(({ word }) => document.toLowerCase().includes(word) && !number.includes(word));
  const isInDocument = ({ hit: { chunk } }: QuoteCandidate) =>
    inTitle.length === 0 || coverage(inTitle, `${chunk.externalId} ${trailOf(chunk.title, chunk)}`, chunk.language) > 0;
  const candidates = candidatesOf(question, retrieval).filter(isInDocument);
  const start = candidates.findIndex((one) => numberOf(one) === number);
  const first = candidates[start];
  if (!first) return [];

  const following = candidates.slice(start).filter(({ hit }) => hit === first.hit);
  const belongs = (one: QuoteCandidate) =>
    first.unit.kind === "heading" || one.unit.block === first.unit.block || numberOf(one)?.startsWith(`${number}.`);
  let room = LONGEST_ANSWER;
  const end = following.findIndex((one, at) => {
    room -= one.text.length + 1;
    return at > 0 && (room < 0 || !belongs(one));
  });
  return end < 0 ? following : following.slice(0, end);
}

/** That of its line, since an item's number stands before its unit. A list's plain "2." is no clause. */
function numberOf({ hit: { chunk }, unit }: QuoteCandidate): string | undefined {
  const [opening = "", number] =
    OPENING_NUMBER.exec(chunk.text.slice(chunk.text.lastIndexOf("\n", unit.start) + 1)) ?? [];
  return unit.kind === "heading" || /\.\d|[a-z§]/i.test(opening) ? number : undefined;
}
