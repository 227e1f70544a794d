import { leastVisible, reveal, revealsOf, sightOf, type Visibility } from "../../access/masking.ts";
import type { Reader, UserReader } from "../../access/reader.ts";
import { Problem } from "../../errors.ts";
import { readableAmong } from "../../sources/read-sources.ts";
import type { Database } from "../../store/store.ts";
import { identityOf, keyOf, matcherOf } from "../gate/baseline.ts";
import { compareCase } from "../gate/compare-run.ts";
import type { SuiteHome } from "../suites/find-suites.ts";
import { requireRun } from "./run-summaries.ts";
import type { CaseResult, ResultDetail, RunDetail } from "./shapes.ts";
import { type StoredResult, type StoredRun, storedRun } from "./stored-results.ts";

export const subjectOf = (runId: string) => `eval-run:${runId}`;

const noSuchResult = () => new Problem("notFound", "There is no such result.");

export async function getRun(home: SuiteHome, reader: Reader, id: string): Promise<RunDetail> {
  const { db } = home.store;
  const summary = await requireRun(home, reader, id);
  const { baseline, comparison = null, results = [] } = (await storedRun(db, id)) ?? {};
  const shown = await presenter(db, reader, id, { baseline, results });
  return { ...summary, comparison, results: results.map(shown) };
}

/** One case of a run, beside the same case in its baseline. */
export async function getResult(home: SuiteHome, reader: Reader, id: string): Promise<ResultDetail> {
  const { db } = home.store;
  const row = await db.selectFrom("evalResults").select(["runId", "position"]).where("id", "=", id).executeTakeFirst();
  if (!row) throw noSuchResult();
  const run = await requireRun(home, reader, row.runId);
  const { baseline, results } = (await storedRun(db, run.id, (_, at) => at === row.position)) ?? {};
  const result = results?.[0];
  if (!result) throw noSuchResult();

  const inFull = async (one: StoredResult, against?: StoredRun["baseline"]) => {
    const shown = (await presenter(db, reader, run.id, { baseline: against, results: [one] }))(one);
    return { ...shown, text: shown.visibility === "shown" ? one.text : null };
  };
  const [runId] = baseline?.runIds ?? [];
  const key = keyOf(identityOf(result.case));
  const earlierRun =
    runId === undefined ? undefined : await storedRun(db, runId, (one) => keyOf(identityOf(one)) === key);
  const earlier = earlierRun?.results[0];
  return {
    ...(await inFull(result, baseline)),
    run,
    reveals: await revealsOf(db, subjectOf(run.id)),
    baseline: runId && earlier ? { ...(await inFull(earlier)), runId } : null,
  };
}

/** Covers the run's results, and those of its baseline that are shown beside them. */
export async function revealRun(home: SuiteHome, viewer: UserReader, id: string, reason: string): Promise<void> {
  await requireRun(home, viewer, id);
  await reveal(home.store.db, viewer, subjectOf(id), reason);
}

async function presenter(
  db: Database,
  reader: Reader,
  runId: string,
  { baseline, results }: Pick<StoredRun, "baseline" | "results">,
): Promise<(result: StoredResult) => CaseResult> {
  const sight = await sightOfSources(db, reader, runId, [...new Set(results.flatMap((one) => one.sourceIds))]);
  const match = matcherOf(baseline);
  return ({ text, sourceIds, ...scored }) => {
    const visibility = leastVisible(sourceIds.map(sight));
    const answer = visibility === "shown" ? text.answer : null;
    return { ...scored, visibility, answer, comparison: baseline ? compareCase(scored, match) : null };
  };
}

async function sightOfSources(db: Database, reader: Reader, runId: string, sourceIds: string[]) {
  // A suite's questions were written for every admin.
  if (reader.kind === "user")
    return (await sightOf(db, reader, { subject: subjectOf(runId), isViewers: true, sourceIds })).source;
  const existing = await readableAmong(db, reader, sourceIds);
  return (sourceId: string): Visibility => (existing.has(sourceId) ? "shown" : "withdrawn");
}
