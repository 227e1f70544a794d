import { ENGLISH } from "../text/languages.ts";
import { chanceOf, type Features } from "../text/linear-model.ts";
import { questionWords } from "../text/terms.ts";
import { confidenceFeatures, type RankedCandidate } from "./quote-scoring.ts";
import weights from "./reply-weights.json" with { type: "json" };
import type { Draft } from "./shapes.ts";

/** `bench/fit-confidence.ts` prints what other thresholds would give. */
export const GROUNDED_FROM = 0.7;

export type Standing = Pick<Draft, "trust" | "doubts" | "confidence">;

export const UNMEASURED: Standing = {
  trust: "review",
  doubts: ["Whether this answers the question could not be measured."],
};

/** What tells a reply that answers the question from a true one that is beside the point. */
export function replyFeatures(question: string, ranked: RankedCandidate[], hasDefaultEmbedder: boolean): Features {
  return {
    ...confidenceFeatures(question, ranked, hasDefaultEmbedder),
    relevance: ranked[0]?.features.relevance ?? 0,
    // The more a question specifies, the likelier that a passage misses one detail.
    topicWords: Math.log(questionWords(question, [ENGLISH], ENGLISH).length || 1),
  };
}

/** Of a true reply that rests on the best of these sentences. */
export function standingOf(question: string, ranked: RankedCandidate[], hasDefaultEmbedder: boolean): Standing {
  const confidence = Number(chanceOf(replyFeatures(question, ranked, hasDefaultEmbedder), weights).toFixed(3));
  return confidence >= GROUNDED_FROM
    ? { trust: "grounded", confidence }
    : { trust: "review", confidence, doubts: ["This may not be the answer to the question."] };
}
