import type { Models } from "../models/models.ts";
import { coverage } from "../search/coverage.ts";
import type { Hit } from "../search/hits.ts";
import { hasRows, isTelling } from "../search/match-rows.ts";
import { isQuoteOf } from "../search/place.ts";
import type { Retrieval } from "../search/retrieve.ts";
import { keywordTextOf, passageOf } from "../sources/chunk.ts";
import { detectLanguage } from "../text/detect-language.ts";
import { checkReply } from "../verify/reply-checks.ts";
import type { ReplyChecks } from "../verify/reply-checks-shapes.ts";
import { trustSignal, worseOf } from "../verify/trust-signal.ts";
import { quoteClause } from "./quote-clause.ts";
import { type Reply, reply as replyShape } from "./shapes.ts";

const WORDS_WEIGHT = 0.6;

export interface Checked {
  reply: Reply;
  checks: ReplyChecks;
  /** Citations whose quote was checked to be the stored text. */
  intactCitations: number;
  /** The language in which to compare the reply's words with other text. */
  language: string;
}

/** Runs the deterministic checks. They can lower the reply's trust, and never raise it. */
export async function withChecks(
  models: Models,
  reply: Reply,
  question: string,
  retrieval: Retrieval,
): Promise<Checked> {
  const { answer, claims, citations } = reply;
  const cited = retrieval.hits.filter(({ chunk }) => citations.some(({ chunkId }) => chunkId === String(chunk.id)));
  const intactCitations = citations.filter((citation) => cited.some(({ chunk }) => isQuoteOf(chunk, citation))).length;
  const writtenIn = reply.model === null || reply.abstained ? undefined : await detectLanguage(answer);
  // A clause's number says nothing of its subject.
  const isByNumber = quoteClause(question, retrieval).length > 0;
  const checks = checkReply({
    question,
    answer,
    claims,
    citationCount: citations.length,
    intactCitations,
    citedPassages: cited.map((hit) => ({ text: textOf(hit), isLink: retrieval.chain.includes(hit) })),
    retrievedCount: retrieval.hits.length,
    relevance: isByNumber ? null : relevanceOf(cited, retrieval, models.embedders.isDefault),
    isWellFormed: replyShape.safeParse(reply).success,
    isTranslated: writtenIn !== undefined && cited.some(({ chunk }) => chunk.language !== writtenIn),
  });
  const trust = reply.trust && worseOf({ trust: reply.trust, doubts: reply.doubts ?? [] }, trustSignal(checks));
  const language = writtenIn ?? cited[0]?.chunk.language ?? retrieval.language;
  return { reply: { ...reply, ...trust }, checks, intactCitations, language };
}

const textOf = ({ chunk }: Hit) => passageOf(chunk.title, chunk);

/** Words and meaning together. A question in other words than its answer's is judged by meaning alone. */
function relevanceOf(cited: Hit[], { words, language }: Retrieval, hasKnownCosines: boolean): number | null {
  const [first] = cited;
  if (!first) return null;
  // A table gives a cost without the word, and March as a date.
  const asked = cited.some(({ chunk }) => hasRows(chunk)) ? words.filter(isTelling) : words;
  const texts = cited.map(({ chunk }) => keywordTextOf(chunk.title, chunk));
  const shared = coverage(asked, texts.join("\n"), first.chunk.language);
  const meanings = cited.flatMap(({ cosine, logit }) => [
    ...(cosine !== null && hasKnownCosines ? [cosine] : []),
    ...(logit !== null ? [1 / (1 + Math.exp(-logit))] : []),
  ]);
  if (meanings.length === 0) return cited.some(({ chunk }) => chunk.language === language) ? shared : null;
  const meaning = Math.min(1, Math.max(0, ...meanings));
  return Math.max(meaning, WORDS_WEIGHT * shared + (1 - WORDS_WEIGHT) * meaning);
}
