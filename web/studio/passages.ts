import type { Citation, Place, Search, SearchResult, TraceLog } from "../backend/shapes.ts";

export type Arm = "keywords" | "vectors" | "named" | "graph";

/** A result, with all that the trace says of it. */
export interface Passage {
  result: SearchResult;
  rank: number;
  /** Undefined if the text score alone would not have returned it. */
  plainRank: number | undefined;
  arms: Arm[];
  scores: TraceLog["scores"][number] | undefined;
  citation: Citation | undefined;
}

/** One that the text score alone would have returned, and the graph displaced. */
export interface Displaced {
  place: Place;
  plainRank: number;
}

export function passagesOf({ results, traceLog }: Search, citations: Citation[]): Passage[] {
  const { keywordSeeds, vectorSeeds, linkedSeeds } = traceLog.executionPath;
  const seeds: [Arm, string[]][] = [
    ["keywords", keywordSeeds],
    ["vectors", vectorSeeds],
    ["named", linkedSeeds],
  ];
  // Of a passage's quotes, the longest is the likeliest to say something by itself.
  const longestFirst = citations.toSorted((a, b) => b.quote.length - a.quote.length);
  return results.map((result, at) => {
    const isSame = ({ chunkId }: { chunkId: string }) => chunkId === result.chunkId;
    const plainRank = traceLog.withoutGraph.findIndex(isSame) + 1 || undefined;
    const arms = seeds.filter(([, ids]) => ids.includes(result.chunkId)).map(([arm]) => arm);
    return {
      result,
      rank: at + 1,
      plainRank,
      arms: arms.length === 0 && !plainRank ? ["graph"] : arms,
      scores: traceLog.scores.find(isSame),
      citation: longestFirst.find(isSame),
    };
  });
}

export function displacedOf({ results, traceLog }: Search): Displaced[] {
  const kept = new Set(results.map(({ chunkId }) => chunkId));
  return traceLog.withoutGraph.flatMap((place, at) => (kept.has(place.chunkId) ? [] : { place, plainRank: at + 1 }));
}
