import { randomUUID } from "node:crypto";
import type { Selectable } from "kysely";
import { OPERATOR, type Reader } from "../../access/reader.ts";
import { findReader } from "../../access/users.ts";
import { Problem } from "../../errors.ts";
import type { JobContext } from "../../jobs/worker.ts";
import type { Schema } from "../../store/schema.ts";
import type { Database } from "../../store/store.ts";
import { applyGate } from "../gate/apply-gate.ts";
import { matcherOf } from "../gate/baseline.ts";
import type { ChosenBaseline } from "../gate/compare-run.ts";
import { type CaseTrials, scoreCase, type Trial } from "../scoring/score-case.ts";
import type { SuiteCase } from "../suite.ts";
import { chooseBaseline, pruneRuns } from "./choose-baseline.ts";
import { updateUnfinished } from "./manage-runs.ts";
import { figuresOf } from "./run-figures.ts";
import type { RunOptions } from "./shapes.ts";
import { storedRun } from "./stored-results.ts";

export type AskCase = (reader: Reader, graph: string, suiteCase: SuiteCase, signal: AbortSignal) => Promise<Trial>;

type Run = Selectable<Schema["evalRuns"]> & { graph: string };

/** Goes on from the last stored result, against the same baseline. A cancelled run stops after the case in hand. */
export async function executeRun(
  { db, ask }: { db: Database; ask: AskCase },
  id: string,
  { signal, report }: Pick<JobContext, "signal" | "report">,
): Promise<void> {
  const run = await db
    .selectFrom("evalRuns")
    .innerJoin("evalSuites", "evalSuites.id", "evalRuns.suiteId")
    .selectAll("evalRuns")
    .select("graph")
    .where("evalRuns.id", "=", id)
    .executeTakeFirst();
  if (!run) return;
  const options: RunOptions = JSON.parse(run.options);
  const cases: SuiteCase[] = JSON.parse(run.cases);
  const baseline: ChosenBaseline | undefined =
    run.baseline === null ? await chooseBaseline(db, run, options) : (JSON.parse(run.baseline) ?? undefined);
  if (!(await updateUnfinished(db, id, { state: "running", baseline: JSON.stringify(baseline ?? null) }))) return;

  const match = matcherOf(baseline);
  const stored = await db.selectFrom("evalResults").select("position").where("runId", "=", id).execute();
  const done = new Set(stored.map(({ position }) => position));
  for (const [position, suiteCase] of cases.entries()) {
    if (done.has(position)) continue;
    report(position, cases.length);
    const reader = await readerOf(db, run);
    const askOnce = () => ask(reader, run.graph, suiteCase, signal);
    const trials: CaseTrials["trials"] = [await askOnce()];
    while (trials.length < options.repeats) trials.push(await askOnce());
    const { same, edited } = match(suiteCase);
    const scored = await scoreCase(db, reader, { suiteCase, trials, baselineSources: (same ?? edited)?.sources });
    signal.throwIfAborted();
    if (!(await saveResult(db, id, position, scored))) return;
  }
  await finish(db, run, baseline);
}

/** Read for each case, so that a change of groups holds at once. */
async function readerOf(db: Database, { userId, email }: Run): Promise<Reader> {
  const reader = userId === null ? OPERATOR : await findReader(db, "id", userId);
  if (!reader) throw new Problem("conflict", `${email} started this run, and is no longer an active user.`);
  return reader;
}

function saveResult(store: Database, runId: string, position: number, scored: Awaited<ReturnType<typeof scoreCase>>) {
  const { scores, text, sourceIds } = scored;
  const columns = { scores: JSON.stringify(scores), text: JSON.stringify(text), sourceIds: JSON.stringify(sourceIds) };
  return store.transaction().execute(async (db) => {
    if (!(await updateUnfinished(db, runId, {}))) return false;
    await db
      .insertInto("evalResults")
      .values({ id: randomUUID(), runId, position, ...columns })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
    return true;
  });
}

async function finish(store: Database, { id, suiteId }: Run, baseline: ChosenBaseline | undefined): Promise<void> {
  const results = (await storedRun(store, id))?.results ?? [];
  const figures = figuresOf(results);
  const { gate, comparison } = applyGate(results, figures, baseline);
  const isAccepted = gate.status !== "FAIL";
  await store.transaction().execute(async (db) => {
    const hasEnded = await updateUnfinished(db, id, {
      state: "done",
      isAccepted: Number(isAccepted),
      figures: JSON.stringify(figures),
      comparison: comparison && JSON.stringify(comparison),
      gate: JSON.stringify(gate),
    });
    const unpinned = db.updateTable("evalSuites").where("id", "=", suiteId).where("pinnedRunId", "is", null);
    if (hasEnded && isAccepted) await unpinned.set({ pinnedRunId: id }).execute();
    await pruneRuns(db, suiteId);
  });
}
