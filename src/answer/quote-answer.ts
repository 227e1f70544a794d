import type { Models } from "../models/models.ts";
import { coverage } from "../search/coverage.ts";
import { quoteOf } from "../search/place.ts";
import type { Retrieval } from "../search/retrieve.ts";
import { passageOf } from "../sources/chunk.ts";
import { chanceOf } from "../text/linear-model.ts";
import { isChained, leadOf, quoteChain } from "./chain-answer.ts";
import { chooseQuotes } from "./choose-quotes.ts";
import { Counterparts } from "./counterparts.ts";
import { candidatesOf, type QuoteCandidate, readCandidates } from "./quote-candidates.ts";
import { quoteClause } from "./quote-clause.ts";
import { quoteDefinition } from "./quote-definition.ts";
import { confidenceFeatures, type RankedCandidate, rankCandidates } from "./quote-scoring.ts";
import weights from "./quote-weights.json" with { type: "json" };
import { standingOf, UNMEASURED } from "./reply-confidence.ts";
import type { CitedClaim, Draft } from "./shapes.ts";

/** `bench/fit-quotes.ts` prints what other thresholds would give. */
export const ANSWERS_FROM = 0.17;
/** Reading is most of an answer's time, and a passage below this share of the best score is hardly ever quoted. */
const LEAST_READ = 0.45;
/** Without the reader, a passage must hold this share of the question's words, or lie this near it. */
const RELATED = { coverage: 0.3, cosine: 0.55 };

const ABSTENTION: Draft = { claims: [], trust: "review" };

/** Answers with the few sentences or rows likeliest to hold the answer, or abstains. */
export async function quoteAnswer(models: Models, question: string, retrieval: Retrieval): Promise<Draft> {
  const clause = quoteClause(question, retrieval);
  if (clause.length > 0) return { claims: claimsOf(clause), ...UNMEASURED };
  // The reader judges one passage at a time, and so cannot vouch for an answer that needs several.
  if (isChained(retrieval)) return { claims: withLeads(await quoteChain(models, question, retrieval)), ...UNMEASURED };
  const hasDefaultEmbedder = models.embedders.isDefault;
  const read = await rankQuotes(models, question, retrieval);
  if (read) {
    if (chanceOf(confidenceFeatures(question, read, hasDefaultEmbedder), weights.confidence) < ANSWERS_FROM)
      return definitionOrAbstention(question, retrieval);
    return { claims: claimsOf(chooseQuotes(read)), ...standingOf(question, read, hasDefaultEmbedder) };
  }

  const hits = retrieval.hits.filter(
    ({ chunk, cosine }) =>
      coverage(retrieval.words, passageOf(chunk.title, chunk), chunk.language) >= RELATED.coverage ||
      (hasDefaultEmbedder && (cosine ?? 0) >= RELATED.cosine),
  );
  const ranked = rankCandidates(
    withoutReplaced(candidatesOf(question, { ...retrieval, hits }), question),
    weights.wordsOnly,
  );
  return { claims: claimsOf(chooseQuotes(ranked)), ...UNMEASURED };
}

function definitionOrAbstention(question: string, retrieval: Retrieval): Draft {
  const lines = quoteDefinition(question, retrieval);
  return lines.length > 0 ? { claims: claimsOf(lines), ...UNMEASURED } : ABSTENTION;
}

/** The sentences of the best passages, the likeliest to hold the answer first. Undefined where the reader has no say. */
export async function rankQuotes(
  models: Models,
  question: string,
  retrieval: Retrieval,
): Promise<RankedCandidate[] | undefined> {
  const least = LEAST_READ * Math.max(0, ...retrieval.hits.map(({ text }) => text));
  const read = await readCandidates(models, question, {
    ...retrieval,
    hits: retrieval.hits.filter(({ text }) => text >= least),
  });
  return read && rankCandidates(withoutReplaced(read, question), weights.withModels);
}

/** A sentence is quoted from the edition that the question wants, however well another edition's scores. */
function withoutReplaced(candidates: QuoteCandidate[], question: string): QuoteCandidate[] {
  const counterparts = new Counterparts([...new Set(candidates.map(({ hit }) => hit.chunk))], question);
  const replaced = new Set(counterparts.sentences.flatMap((one) => (counterparts.isReplaced(one) ? one.unit : [])));
  return candidates.filter(({ unit }) => !replaced.has(unit));
}

export function withLeads(quotes: QuoteCandidate[]): CitedClaim[] {
  const leads = quotes.map(({ hit }, at) => (hit === quotes[at - 1]?.hit ? undefined : leadOf(hit)));
  // A sentence that opens with its source's title needs none.
  return claimsOf(quotes).map((one, at) => ({
    ...one,
    lead: one.claim.startsWith(leads[at] ?? "") ? undefined : leads[at],
  }));
}

export function claimsOf(quotes: QuoteCandidate[]): CitedClaim[] {
  return quotes.map(({ hit, unit, text }, at) => {
    const before = quotes[at - 1];
    // Sentences with others left out between them must not read as one passage.
    const followsOn =
      before?.hit === hit &&
      before.unit.block === unit.block &&
      unit.kind !== "code" &&
      unit.kind !== "row" &&
      !hit.chunk.text.slice(before.unit.end, unit.start).trim();
    const opening = unit.kind === "item" ? "item" : "paragraph";
    return { claim: text, citations: [quoteOf(hit.chunk, unit)], layout: followsOn ? "continues" : opening };
  });
}
