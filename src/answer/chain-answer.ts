import { decodeMentions } from "../entities/mention.ts";
import type { Models } from "../models/models.ts";
import { coverage, wordsFoundIn } from "../search/coverage.ts";
import type { Hit } from "../search/hits.ts";
import type { Retrieval } from "../search/retrieve.ts";
import { passageOf } from "../sources/chunk.ts";
import { termsOf } from "../text/terms.ts";
import chainWeights from "./chain-quote-weights.json" with { type: "json" };
import { chooseQuotes } from "./choose-quotes.ts";
import { candidatesOf, type QuoteCandidate, readCandidates } from "./quote-candidates.ts";
import { type RankedCandidate, rankCandidates } from "./quote-scoring.ts";

/** A chain that lacks more of the question than this is about something else. */
const LEAST_COVERAGE = 0.3;
/** Most questions that need several sources are above this, and hardly any others. */
const LEAST_CERTAINTY = 0.8;
/** The rest of a short answer is kept for titles and links. */
const ROOM = 340;
/** Of the best sentence's share. Out of their context, long shots such as "Reporter: Ana" read as answers. */
const LEAST_SHARE = 0.3;
const LONGEST_LEAD = 50;
/** "Who reviewed…", "Which city…": what is asked for stands at the start. */
const HEAD_WORDS = 2;
const ASKS_FOR_PERSON = /^\W*(?:who|whom|whose)\b/i;

/** Whether the question is to be answered from several sources together. */
export function isChained({ intent, chain, certainty, words, language }: Retrieval): boolean {
  if (intent.type !== "relational" || certainty < LEAST_CERTAINTY) return false;
  const passages = chain.map(({ chunk }) => passageOf(chunk.title, chunk)).join("\n");
  const held = wordsFoundIn(words, passages, chain[0]?.chunk.language ?? language);
  return (
    new Set(chain.map(({ chunk }) => chunk.sourceId)).size > 1 &&
    // Two keywords from two sources are not a question about how they relate.
    words.length > 2 &&
    coverage(words, passages, chain[0]?.chunk.language ?? language) >= LEAST_COVERAGE &&
    // "The outage on 17 June" is not the one on 3 March, however alike they are otherwise.
    words.every((word) => !/^\d+$/.test(word.word) || held.includes(word))
  );
}

/** The sentences of a chain that are likeliest to hold the answer. No single passage resembles the question. */
export async function quoteChain(models: Models, question: string, retrieval: Retrieval): Promise<QuoteCandidate[]> {
  const onChain = { ...retrieval, hits: retrieval.chain };
  const read = await readCandidates(models, question, onChain);
  const candidates = placedInChain(read ?? candidatesOf(question, onChain), question, retrieval);
  return chooseFromChain(rankCandidates(candidates, read ? chainWeights.withModels : chainWeights.wordsOnly));
}

export function chooseFromChain(ranked: RankedCandidate[]): QuoteCandidate[] {
  return chooseQuotes(ranked, { length: ROOM, leastShare: LEAST_SHARE });
}

/** Says which source a sentence is from, since an answer from a chain has several. */
export function leadOf({ chunk }: Hit): string | undefined {
  const { title } = chunk;
  return title.length > LONGEST_LEAD
    ? `${title.slice(0, LONGEST_LEAD).replace(/ \S*$/, "").toWellFormed()}…`
    : title || undefined;
}

export function placedInChain(
  candidates: QuoteCandidate[],
  question: string,
  { chain, hops, words }: Retrieval,
): QuoteCandidate[] {
  const path = hops.slice(0, chain.length);
  const asked = new Set(words.flatMap((word) => word.terms));
  const head = words.slice(0, HEAD_WORDS);
  return candidates.map((candidate) => {
    const { hit, unit, text } = candidate;
    const { id, language, charStart, mentions, title } = hit.chunk;
    const isLink = path.some(({ evidence }) =>
      evidence.some((one) => one.chunkId === String(id) && one.charStart === charStart + unit.start),
    );
    const unasked = decodeMentions(mentions).filter(
      ({ start, end, label }) =>
        end > unit.start && start < unit.end && !termsOf(label, language).some((term) => asked.has(term)),
    );
    const isEnd = !path.some(({ fromId }) => fromId === String(id));
    const features = {
      ...candidate.features,
      chance: hit.graph,
      isStart: Number(hit === chain[0]),
      isEnd: Number(isEnd),
      isLink: Number(isLink),
      isLinkAtEnd: Number(isLink && isEnd),
      opensSource: Number(charStart + unit.start === 0),
      headInSentence: coverage(head, text, language),
      headInPassage: coverage(head, passageOf(title, hit.chunk), language),
      givesName: Number(unasked.length > 0),
      givesPerson: Number(ASKS_FOR_PERSON.test(question) && unasked.some(({ type }) => type === "Person")),
    };
    return { ...candidate, features };
  });
}
