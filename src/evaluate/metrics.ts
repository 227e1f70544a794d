/** A search result, as far as scoring goes. */
export interface Passage {
  externalId: string;
  tokens: number;
}

/** One question's passages, best first, and the distinct sources that answer it. */
export interface Ranking {
  gold: string[];
  passages: Passage[];
}

export interface Depth {
  /** In passages. */
  depth: number;
  recall: number;
  /** The mean for a question. */
  tokens: number;
  isReached: boolean;
}

/** Equal means can differ by rounding, when their terms are added in another order. */
export const ROUNDING = 1e-9;

/** A source takes the rank of its best passage. */
export function distinctSources(passages: Pick<Passage, "externalId">[]): string[] {
  return [...new Set(passages.map((passage) => passage.externalId))];
}

export function recallAt(k: number, sources: string[], gold: string[]): number {
  return sources.slice(0, k).filter((source) => gold.includes(source)).length / gold.length;
}

export function hitAt(k: number, sources: string[], gold: string[]): number {
  return Number(recallAt(k, sources, gold) > 0);
}

export function ndcgAt(k: number, sources: string[], gold: string[]): number {
  const gain = (ranked: string[]) =>
    sum(ranked.slice(0, k).map((source, rank) => Number(gold.includes(source)) / Math.log2(rank + 2)));
  return gain(sources) / gain(gold);
}

/** The tokens of the passages that come before the first one of a further source. */
export function tokensInSources(k: number, passages: Passage[]): number {
  const further = distinctSources(passages)[k];
  const end = passages.findIndex((passage) => passage.externalId === further);
  return tokensOf(end < 0 ? passages : passages.slice(0, end));
}

/** The fewest passages a question that give this mean recall, or else what all of them give. */
export function depthForRecall(target: number, rankings: Ranking[]): Depth {
  const deepest = rankings.reduce((most, { passages }) => Math.max(most, passages.length), 0);
  const recallWithin = (depth: number) =>
    mean(rankings.map(({ gold, passages }) => recallAt(depth, distinctSources(passages.slice(0, depth)), gold)));
  const reaches = (depth: number) => recallWithin(depth) >= target - ROUNDING;
  let [depth, enough] = [0, deepest];
  while (depth < enough) {
    const middle = Math.floor((depth + enough) / 2);
    if (reaches(middle)) enough = middle;
    else depth = middle + 1;
  }
  const tokens = mean(rankings.map(({ passages }) => tokensOf(passages.slice(0, depth))));
  return { depth, recall: recallWithin(depth), tokens, isReached: reaches(depth) };
}

export function mean(values: number[]): number {
  return sum(values) / values.length;
}

/** The mean of shares or flags, as a percentage with one decimal. */
export function percent(values: (number | boolean)[]): number {
  return Math.round((1000 * sum(values.map(Number))) / values.length) / 10;
}

function tokensOf(passages: Passage[]): number {
  return sum(passages.map((passage) => passage.tokens));
}

export function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** The mean of those that were measured, or null if none was. */
export function meanOfMeasured(values: (number | null | undefined)[]): number | null {
  const measured = values.filter((value) => typeof value === "number");
  return measured.length > 0 ? mean(measured) : null;
}
