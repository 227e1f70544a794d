import { byContent } from "./top.ts";

export interface Candidate {
  passageHash: string;
  /** BM25 as a share of the best. */
  keywords: number;
  /** Null where no embedder has a say. */
  cosine: number | null;
  vectorWeight: number;
}

/** A fused score of 1 is worth this many of the reranker's logits. Alone, the reranker loses to fusion on some text. */
export const LOGITS_PER_POINT = 12;

export function byScore<Item extends Candidate & { score: number }>(a: Item, b: Item): number {
  return b.score - a.score || byContent(a, b);
}

/** A weighted mean of the arms that have a say on each chunk, best first. */
export function fuse<Item extends Candidate>(candidates: Item[]): (Item & { score: number })[] {
  const cosines = candidates.flatMap((candidate) => candidate.cosine ?? []);
  const highest = Math.max(...cosines);
  // Among a handful of chunks, the least similar may still be a close match.
  const lowest = Math.min(...cosines, highest - 0.2);
  return candidates
    .map((candidate) => {
      const { keywords, cosine, vectorWeight } = candidate;
      const score =
        cosine === null
          ? keywords
          : (1 - vectorWeight) * keywords + (vectorWeight * (cosine - lowest)) / (highest - lowest);
      return { ...candidate, score };
    })
    .sort(byScore);
}

/**
 * Lowers each score by how far its logit lies behind the best. Chunks that the reranker cannot read are treated as
 * its better ones, and those past `depth` as its worst.
 */
export function blend<Item extends Candidate & { score: number; logit: number | null }>(
  ranked: Item[],
  depth: number,
): Item[] {
  const logits = ranked.flatMap((item) => item.logit ?? []).sort((a, b) => b - a);
  const [best = 0, worst = 0, typical = 0] = [logits[0], logits.at(-1), logits[Math.floor(logits.length / 4)]];
  return ranked
    .map((item, rank) => {
      const logit = item.logit ?? (rank < depth ? typical : worst);
      // Exponential, so that scores stay between 0 and 1.
      return { ...item, score: Math.exp(item.score - 1 + (logit - best) / LOGITS_PER_POINT) };
    })
    .sort(byScore);
}
