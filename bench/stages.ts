// What each stage of search adds and costs: `node bench/stages.ts SET…`. docs/benchmarks.md describes the sets.
import { OPERATOR } from "../src/access/reader.ts";
import { compareSearches, DEFAULT_SEARCH } from "../src/evaluate/searches/compare.ts";
import type { NamedSearch } from "../src/evaluate/searches/run-search.ts";
import { readSet, withIndexedSet } from "./labelled-set.ts";

const SEARCHES: NamedSearch[] = [
  DEFAULT_SEARCH,
  { name: "keywords", stages: ["keywords"] },
  { name: "vectors", stages: ["vectors"] },
  { name: "both", stages: ["keywords", "vectors"] },
  { name: "both, reranked", stages: ["keywords", "vectors", "reranker"] },
  { name: "chains without models", stages: ["keywords", "chains"] },
];

for (const set of process.argv.slice(2).map(readSet)) {
  const { figures, cases, degraded } = await withIndexedSet(set, (app) =>
    compareSearches(app, OPERATOR, { graph: app.graph, cases: set.questions, searches: SEARCHES }),
  );
  if (degraded.length > 0) throw new Error(JSON.stringify(degraded));
  console.log(`${set.name}: ${cases.length} questions`);
  console.table(
    figures
      .filter(({ kind }) => kind === null)
      .map(({ search, ms, equalRecall, ...scores }) => ({
        search,
        "recall@5": scores["recall@5"],
        "hit@5": scores["hit@5"],
        "nDCG@10": scores["ndcg@10"],
        ms,
        ...equalRecall,
      })),
  );
}
