import type { AskedName, Question } from "./question.ts";
import type { Chain } from "./step.ts";

/** What a chain has covered so far. */
export interface Progress {
  question: Question;
  chain: Chain;
  /** By word of the question: its highest contribution in the chain. */
  best: number[];
  /** The rarity of the words that no passage holds. */
  left: number;
  sourceIds: Set<string>;
  /** The question's names that no passage is about, and that none mentions. */
  undescribed: Set<AskedName>;
  unmentioned: Set<AskedName>;
}

export function progressOf(question: Question, chain: Chain): Progress {
  const targets = chain.steps.map((step) => step.target);
  const best = question.words.map((_, at) => Math.max(0, ...targets.map((one) => one.contributions[at] ?? 0)));
  const outside = (met: AskedName[]) =>
    new Set(question.asked.filter((name) => !met.some(({ start, end }) => start <= name.start && name.end <= end)));
  return {
    question,
    chain,
    best,
    left: question.words.reduce((sum, word, at) => sum + (best[at] ? 0 : word.rarity), 0),
    sourceIds: new Set(targets.map((one) => one.sourceId)),
    undescribed: outside(targets.flatMap((one) => one.about)),
    unmentioned: outside(targets.flatMap((one) => one.mentions)),
  };
}
