import type { Reader } from "../../access/reader.ts";
import { Problem } from "../../errors.ts";
import { type SearchDependencies, STAGES } from "../../search/retrieve.ts";
import { type Degradation, MOST_RESULTS } from "../../search/shapes.ts";
import { readableExternalIds } from "../../sources/read-sources.ts";
import type { SuiteCase } from "../suite.ts";
import { type CaseScores, type Figures, figuresOf, type Outcome, scoresOf } from "./figures.ts";
import { type NamedSearch, runSearch } from "./run-search.ts";

/** Sources are ranked from this many passages. */
const SCORED_PASSAGES = 20;

export const DEFAULT_SEARCH: NamedSearch = { name: "default", stages: STAGES };
export const BASELINES: NamedSearch[] = [
  { name: "vector", stages: ["vectors"] },
  { name: "keywords", stages: ["keywords"] },
  { name: "no-graph", stages: STAGES.filter((stage) => stage !== "chains") },
];

export interface ComparisonRequest {
  graph: string;
  cases: SuiteCase[];
  /** The first one's recall@5 is what the others must equal. */
  searches: NamedSearch[];
  onProgress?(done: number, total: number): void;
}

export interface Comparison {
  /** A row for each search over all cases, with `kind` null, and then for each kind. */
  figures: (Figures & { search: string; kind: string | null })[];
  cases: (Pick<SuiteCase, "id" | "question" | "gold"> & { kind: string | null; results: CaseScores[] })[];
  /** Cases without gold sources, which say nothing about a ranking. */
  leftOut: number;
  /** Gold ids that are not indexed or not readable. They count as missed. */
  unknownGold: string[];
  degraded: (Degradation & { search: string })[];
}

/** Runs each search on each case that has gold sources. */
export async function compareSearches(
  dependencies: SearchDependencies,
  reader: Reader,
  request: ComparisonRequest,
): Promise<Comparison> {
  const { graph, searches, onProgress } = request;
  const cases = request.cases.filter(({ gold }) => gold.length > 0);
  const [first] = cases;
  if (!first) throw new Problem("invalid", 'No case of the suite names a source in "gold", so none can be scored.');
  const unknownGold = await unknownAmong(dependencies, reader, graph, cases);

  const run = ({ stages }: NamedSearch, { question }: SuiteCase, top = SCORED_PASSAGES) =>
    runSearch(dependencies, reader, { graph, question, top, stages });
  // Loading the index and the models is no part of a search's time.
  for (const search of searches) await run(search, first);

  // The searches take turns, so that a busy moment of the machine slows them alike.
  const outcomes: Outcome[] = [];
  for (const [done, suiteCase] of cases.entries()) {
    onProgress?.(done, cases.length);
    for (const search of searches) outcomes.push({ search, suiteCase, ...(await run(search, suiteCase)) });
  }

  const short = new Set(rowsOf(outcomes).flatMap((row) => (row.equalRecall?.isReached === false ? row.search : [])));
  const deepened = outcomes.filter(({ search }) => short.has(search.name));
  for (const [done, outcome] of deepened.entries()) {
    onProgress?.(done, deepened.length);
    const { passages, degraded } = await run(outcome.search, outcome.suiteCase, MOST_RESULTS);
    outcome.deepPassages = passages;
    outcome.degraded.push(...degraded);
  }

  const degraded = outcomes.flatMap(({ search, degraded }) => degraded.map((one) => ({ search: search.name, ...one })));
  return {
    figures: rowsOf(outcomes),
    cases: [...Map.groupBy(outcomes, (outcome) => outcome.suiteCase)].map(([{ id, kind, question, gold }, own]) => ({
      id,
      kind: kind || null,
      question,
      gold,
      results: own.map(scoresOf),
    })),
    leftOut: request.cases.length - cases.length,
    unknownGold,
    degraded: [...new Map(degraded.map((one) => [JSON.stringify(one), one])).values()],
  };
}

async function unknownAmong({ store }: SearchDependencies, reader: Reader, graph: string, cases: SuiteCase[]) {
  const gold = [...new Set(cases.flatMap((one) => one.gold))];
  const known = await readableExternalIds(store.db, reader, graph, gold);
  if (known.size > 0) return gold.filter((id) => !known.has(id));
  throw new Problem(
    "invalid",
    `None of the suite's gold sources, such as "${gold[0]}", can be read in the graph "${graph}". Check --data, --graph and --as, and write each externalId as "tracepilot search" prints it.`,
  );
}

function rowsOf(outcomes: Outcome[]): Comparison["figures"] {
  const kinds = Map.groupBy(outcomes, ({ suiteCase }) => suiteCase.kind || null);
  kinds.delete(null);
  const isFair = outcomes.every(({ degraded }) => degraded.length === 0);
  return [[null, outcomes] as const, ...kinds].flatMap(([kind, ofKind]) => {
    const bySearch = [...Map.groupBy(ofKind, (outcome) => outcome.search.name)];
    const reference = isFair ? bySearch[0]?.[1] : undefined;
    return bySearch.map(([search, own]) => ({ search, kind, ...figuresOf(own, reference) }));
  });
}
