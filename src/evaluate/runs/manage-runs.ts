import { randomUUID } from "node:crypto";
import type { Updateable } from "kysely";
import type { Reader } from "../../access/reader.ts";
import { Problem } from "../../errors.ts";
import { enqueue } from "../../jobs/queue.ts";
import type { Schema } from "../../store/schema.ts";
import { type Database, now } from "../../store/store.ts";
import type { ChosenBaseline } from "../gate/compare-run.ts";
import type { Baseline } from "../gate/shapes.ts";
import { requireSuite, type SuiteHome } from "../suites/find-suites.ts";
import { auditEval } from "../suites/write-suites.ts";
import { subjectOf } from "./read-runs.ts";
import { requireRun, UNFINISHED } from "./run-summaries.ts";
import type { RunOptions, RunSummary } from "./shapes.ts";

export const EVAL_JOB = "eval";

export interface RunRequest {
  suiteId: string;
  options: RunOptions;
  /** A command executes its run itself, so that its own settings are what is measured. */
  runBy: "worker" | "caller";
  /** From a file, in place of the one that `options` names. */
  baseline?: Baseline;
}

export async function startRun(home: SuiteHome, reader: Reader, request: RunRequest): Promise<RunSummary> {
  const { id: suiteId, name, cases } = await requireSuite(home, reader, request.suiteId);
  if (cases.length === 0) throw new Problem("invalid", `"${name}" has no cases yet.`);
  const id = randomUUID();
  const user = reader.kind === "user" ? reader : undefined;
  const baseline: ChosenBaseline | undefined = request.baseline && {
    ...request.baseline,
    mode: "file",
    runIds: [],
    hasOtherReader: false,
  };
  await home.store.db.transaction().execute(async (db) => {
    const job = { kind: EVAL_JOB, title: `Evaluate ${name}`, lane: `eval:${suiteId}`, ownerId: user?.id, payload: id };
    await db
      .insertInto("evalRuns")
      .values({
        id,
        suiteId,
        state: "queued",
        userId: user?.id,
        email: user?.email,
        jobId: request.runBy === "worker" ? await enqueue(db, job) : null,
        options: JSON.stringify(request.options),
        cases: JSON.stringify(cases),
        caseCount: cases.length,
        baseline: baseline && JSON.stringify(baseline),
        isAccepted: 0,
        createdAt: now(),
        updatedAt: now(),
      })
      .execute();
    const door = request.runBy === "caller" ? " from the command line" : "";
    await auditEval(db, reader, { subject: subjectOf(id), detail: `Started "${name}"${door}` });
  });
  return requireRun(home, reader, id);
}

/** The results so far are kept. */
export async function cancelRun(home: SuiteHome, reader: Reader, id: string): Promise<RunSummary> {
  const { suiteName } = await requireRun(home, reader, id);
  if (!(await updateUnfinished(home.store.db, id, { state: "cancelled" })))
    throw new Problem("conflict", "This run has already ended.");
  await auditEval(home.store.db, reader, { subject: subjectOf(id), detail: `Cancelled "${suiteName}"` });
  return requireRun(home, reader, id);
}

/** This is also the one way in which a run that failed the gate becomes a baseline. */
export async function pinRun(home: SuiteHome, reader: Reader, id: string): Promise<RunSummary> {
  const { suiteId, suiteName, figures, gate } = await requireRun(home, reader, id);
  if (!figures || !gate) throw new Problem("conflict", "Only a finished run can be a baseline.");
  if (figures.degradedCases > 0) throw new Problem("conflict", "This run was degraded, so it cannot be a baseline.");
  await home.store.db.transaction().execute(async (db) => {
    await db.updateTable("evalRuns").set({ isAccepted: 1 }).where("id", "=", id).execute();
    await db.updateTable("evalSuites").set({ pinnedRunId: id }).where("id", "=", suiteId).execute();
    const detail = `Pinned a run of "${suiteName}" whose gate said ${gate.status}`;
    await auditEval(db, reader, { subject: subjectOf(id), detail });
  });
  return requireRun(home, reader, id);
}

/** False once the run has ended, or has been deleted. */
export async function updateUnfinished(db: Database, id: string, change: Updateable<Schema["evalRuns"]>) {
  const { numUpdatedRows } = await db
    .updateTable("evalRuns")
    .set({ ...change, updatedAt: now() })
    .where("id", "=", id)
    .where("state", "in", UNFINISHED)
    .executeTakeFirstOrThrow();
  return numUpdatedRows > 0n;
}
