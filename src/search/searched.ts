import type { Retrieval } from "./retrieve.ts";
import { responseOf } from "./search.ts";
import type { SearchResponse } from "./shapes.ts";

/** A response that can be stored, and withdrawn later. */
export interface Searched {
  search: SearchResponse;
  /** Every source that shows in it. */
  sourceIds: string[];
}

export function searchedOf(retrieval: Retrieval): Searched {
  const search = responseOf(retrieval);
  const { withoutGraph, executionPath } = search.traceLog;
  const places = [...search.results, ...withoutGraph, ...executionPath.graphHops.flatMap((hop) => hop.evidence)];
  return { search, sourceIds: [...new Set([...places.map((place) => place.sourceId), ...retrieval.otherSourceIds])] };
}
