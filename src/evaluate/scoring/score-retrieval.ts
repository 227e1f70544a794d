import { distinctSources, hitAt, ndcgAt, type Passage, recallAt } from "../metrics.ts";
import type { RetrievalScores } from "../runs/shapes.ts";
import type { SuiteCase } from "../suite.ts";

const K = 5;

type Retrieved = Pick<Passage, "externalId">[];

export function firstSources(retrieved: Retrieved): string[] {
  return distinctSources(retrieved).slice(0, K);
}

/** A prefix is that of the whole externalId, or of the file's name. */
export function hasPrefix(externalId: string, prefix: string): boolean {
  return externalId.startsWith(prefix) || externalId.startsWith(prefix, externalId.lastIndexOf("/") + 1);
}

/** Against `gold`, or else against the prefixes, each of which counts as one source. */
export function scoreRetrieval(
  { gold, expectedSourcePrefixes }: SuiteCase,
  retrieved: Retrieved,
): RetrievalScores | null {
  const targets = gold.length > 0 ? gold : [...new Set(expectedSourcePrefixes)];
  if (targets.length === 0) return null;
  const open = new Set(targets.toSorted((a, b) => b.length - a.length));
  const ranked = distinctSources(retrieved).map((source) => {
    const target = [...open].find((one) => (gold.length > 0 ? source === one : hasPrefix(source, one)));
    if (target === undefined) return "";
    open.delete(target);
    return target;
  });
  const firstHit = ranked.findIndex(Boolean);
  return {
    recallAtK: recallAt(K, ranked, targets),
    hitAtK: hitAt(K, ranked, targets),
    ndcgAt10: ndcgAt(10, ranked, targets),
    reciprocalRank: firstHit < 0 ? 0 : 1 / (firstHit + 1),
    missedSources: targets.filter((target) => !ranked.slice(0, K).includes(target)),
  };
}

/** Sources are compared rather than passages, whose ids differ between stores and after an edit. */
export function driftScore(baselineSources: string[] | undefined, retrieved: Retrieved): number | null {
  return baselineSources?.length ? recallAt(K, firstSources(retrieved), baselineSources) : null;
}
