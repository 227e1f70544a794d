import {
  type Depth,
  depthForRecall,
  distinctSources,
  hitAt,
  mean,
  ndcgAt,
  type Passage,
  percent,
  recallAt,
  tokensInSources,
} from "../metrics.ts";
import type { SuiteCase } from "../suite.ts";
import type { NamedSearch, SearchRun } from "./run-search.ts";

/** What one search made of one case. */
export interface Outcome extends SearchRun {
  search: NamedSearch;
  suiteCase: SuiteCase;
  /** From a longer search, where the scored passages fall short of the recall to equal. */
  deepPassages?: Passage[];
}

const MEASURES = {
  "recall@2": (sources, gold) => recallAt(2, sources, gold),
  "recall@5": (sources, gold) => recallAt(5, sources, gold),
  "hit@5": (sources, gold) => hitAt(5, sources, gold),
  "ndcg@10": (sources, gold) => ndcgAt(10, sources, gold),
} satisfies Record<string, (sources: string[], gold: string[]) => number>;

/** The measures are percentages, and the others means for a question. */
export interface Scores extends Record<keyof typeof MEASURES, number> {
  ms: number;
  /** Of the passages of the first 5 sources. */
  tokens: number;
  isDegraded: boolean;
}

export const SCORE_NAMES = ["recall@2", "recall@5", "hit@5", "ndcg@10", "ms", "tokens"] as const;

export interface CaseScores extends Scores {
  search: string;
  /** The first 5. */
  sources: string[];
}

export interface Figures extends Scores {
  questions: number;
  /** What it takes to equal the first search's recall@5, with `recall` as a percentage. Null if any search was degraded. */
  equalRecall: Depth | null;
}

export function scoresOf(outcome: Outcome): CaseScores {
  return {
    search: outcome.search.name,
    ...meanScores([outcome]),
    sources: distinctSources(outcome.passages).slice(0, 5),
  };
}

export function figuresOf(outcomes: Outcome[], reference: Outcome[] | undefined): Figures {
  const rankings = outcomes.map((one) => ({ gold: one.suiteCase.gold, passages: one.deepPassages ?? one.passages }));
  const needed = reference && depthForRecall(mean(measured("recall@5", reference)), rankings);
  return {
    questions: outcomes.length,
    ...meanScores(outcomes),
    equalRecall: needed ? { ...needed, recall: percent([needed.recall]), tokens: Math.round(needed.tokens) } : null,
  };
}

function meanScores(outcomes: Outcome[]): Scores {
  return {
    "recall@2": percent(measured("recall@2", outcomes)),
    "recall@5": percent(measured("recall@5", outcomes)),
    "hit@5": percent(measured("hit@5", outcomes)),
    "ndcg@10": percent(measured("ndcg@10", outcomes)),
    ms: Math.round(mean(outcomes.map(({ ms }) => ms))),
    tokens: Math.round(mean(outcomes.map(({ passages }) => tokensInSources(5, passages)))),
    isDegraded: outcomes.some(({ degraded }) => degraded.length > 0),
  };
}

function measured(name: keyof typeof MEASURES, outcomes: Outcome[]): number[] {
  return outcomes.map(({ passages, suiteCase }) => MEASURES[name](distinctSources(passages), suiteCase.gold));
}
