import { type Features, weightedSum } from "../text/linear-model.ts";
import { sentencesOf } from "../text/sentences.ts";
import type { QuoteCandidate } from "./quote-candidates.ts";

/** Usual for the default embedder. It stands in where there is no such cosine, since other models' lie elsewhere. */
const USUAL_COSINE = 0.5;
const QUESTION_FORM = /\?|^(?:wh(?:at|en|ere|ich|o|ose|y)|how|is|are|do|does|can|should|must)\b/i;

export interface RankedCandidate extends QuoteCandidate {
  /** The chance that this is the unit that answers, given that one does. */
  share: number;
}

/** Best first. */
export function rankCandidates(candidates: QuoteCandidate[], weights: Features): RankedCandidate[] {
  const scores = candidates.map(({ features }) => weightedSum(features, weights));
  const best = Math.max(...scores);
  const odds = scores.map((score) => Math.exp(score - best));
  const total = odds.reduce((sum, one) => sum + one, 0);
  return candidates
    .map((candidate, at) => ({ ...candidate, share: (odds[at] ?? 0) / total }))
    .sort((a, b) => b.share - a.share);
}

/** What tells a question that the passages answer from one that they only come near. */
export function confidenceFeatures(question: string, ranked: RankedCandidate[], hasDefaultEmbedder: boolean): Features {
  const margin = ({ features }: RankedCandidate) => features.readerMargin ?? 0;
  const expected = (value: (candidate: RankedCandidate) => number) =>
    ranked.reduce((sum, candidate) => sum + candidate.share * value(candidate), 0);
  return {
    bias: 1,
    expectedMargin: expected(margin),
    bestMargin: Math.max(...ranked.map(margin)),
    expectedCosine: expected(({ hit }) => (hasDefaultEmbedder ? hit.cosine : null) ?? USUAL_COSINE),
    // The reader learnt from one-sentence questions, and its margins are lower on any other wording.
    isKeywords: Number(!QUESTION_FORM.test(question)),
    tellsStory: Number(sentencesOf(question).length > 1),
  };
}
