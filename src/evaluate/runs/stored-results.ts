import type { Database } from "../../store/store.ts";
import { identityOf } from "../gate/baseline.ts";
import type { ChosenBaseline, ScoredCase } from "../gate/compare-run.ts";
import type { Baseline, RunComparison } from "../gate/shapes.ts";
import { firstSources } from "../scoring/score-retrieval.ts";
import type { SuiteCase } from "../suite.ts";
import type { CaseText } from "./shapes.ts";

/** Not yet masked. */
export interface StoredResult extends ScoredCase {
  id: string;
  text: CaseText;
  /** Every source that shows in the text. */
  sourceIds: string[];
}

export interface StoredRun {
  baseline: ChosenBaseline | undefined;
  comparison: RunComparison | null;
  results: StoredResult[];
}

/** Undefined for a run that has been deleted. With `isWanted`, it has only the result of the first such case. */
export async function storedRun(
  db: Database,
  id: string,
  isWanted?: (one: SuiteCase, position: number) => boolean,
): Promise<StoredRun | undefined> {
  const run = await db
    .selectFrom("evalRuns")
    .select(["cases", "baseline", "comparison"])
    .where("id", "=", id)
    .executeTakeFirst();
  if (!run) return undefined;
  const cases: SuiteCase[] = JSON.parse(run.cases);
  const all = db.selectFrom("evalResults").selectAll().where("runId", "=", id).orderBy("position");
  const rows = await (isWanted ? all.where("position", "=", cases.findIndex(isWanted)) : all).execute();
  return {
    baseline: JSON.parse(run.baseline ?? "null") ?? undefined,
    comparison: JSON.parse(run.comparison ?? "null"),
    results: rows.map((row) => ({
      id: row.id,
      case: cases[row.position],
      ...JSON.parse(row.scores),
      text: JSON.parse(row.text),
      sourceIds: JSON.parse(row.sourceIds),
    })),
  };
}

export async function baselineOfRun(db: Database, id: string): Promise<Baseline> {
  const cases = ((await storedRun(db, id))?.results ?? []).map((result) => ({
    id: result.case.id,
    ...identityOf(result.case),
    measures: result.measures,
    sources: firstSources(result.text.retrieved),
  }));
  return { format: 1, cases };
}
