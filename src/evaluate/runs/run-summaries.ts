import type { Reader } from "../../access/reader.ts";
import { Problem } from "../../errors.ts";
import { type Database, now } from "../../store/store.ts";
import { graphsSeenBy, type SuiteHome } from "../suites/find-suites.ts";
import type { RunSummary } from "./shapes.ts";

/** A command that has stored nothing for this long was killed. */
const ABANDONED_MS = 30 * 60_000;

export const UNFINISHED = ["queued", "running"] as const;

function runs(db: Database) {
  return db
    .selectFrom("evalRuns as run")
    .innerJoin("evalSuites as suite", "suite.id", "run.suiteId")
    .leftJoin("jobs", "jobs.id", "run.jobId")
    .select(["run.id", "run.suiteId", "run.state", "run.error", "run.email", "run.options", "run.caseCount"])
    .select(["run.isAccepted", "run.figures", "run.gate", "run.createdAt", "run.updatedAt", "run.jobId"])
    .select(["suite.name", "suite.graph", "suite.pinnedRunId", "jobs.state as jobState", "jobs.error as jobError"])
    .select((eb) => [
      eb("run.comparison", "is", null).as("isUncompared"),
      eb.selectFrom("evalResults").select(eb.fn.countAll().as("all")).whereRef("runId", "=", "run.id").as("done"),
    ]);
}
type Row = Awaited<ReturnType<ReturnType<typeof runs>["executeTakeFirstOrThrow"]>>;

/** Newest first. */
export async function recentRuns(db: Database, suiteId: string, limit: number): Promise<RunSummary[]> {
  const rows = await runs(db).where("suiteId", "=", suiteId).orderBy("run.sequence", "desc").limit(limit).execute();
  return rows.map(summaryOf);
}

export async function requireRun(home: SuiteHome, reader: Reader, id: string): Promise<RunSummary> {
  const row = await runs(home.store.db).where("run.id", "=", id).executeTakeFirst();
  if (!row || !(await graphsSeenBy(home, reader))(row.graph)) throw new Problem("notFound", "There is no such run.");
  return summaryOf(row);
}

function summaryOf(row: Row): RunSummary {
  const isUnfinished = UNFINISHED.some((state) => state === row.state);
  const stopped = isUnfinished ? whyStopped(row) : null;
  return {
    id: row.id,
    suiteId: row.suiteId,
    suiteName: row.name,
    graph: row.graph,
    state: stopped ? "failed" : row.state,
    error: stopped ?? row.error,
    startedBy: row.email,
    options: JSON.parse(row.options),
    progress: { done: Number(row.done), total: row.caseCount },
    isBaseline: Boolean(row.isAccepted && row.isUncompared),
    isPinned: row.pinnedRunId === row.id,
    figures: JSON.parse(row.figures ?? "null"),
    gate: JSON.parse(row.gate ?? "null"),
    createdAt: row.createdAt,
    finishedAt: isUnfinished ? null : row.updatedAt,
  };
}

/** Whatever stopped could not say so itself. A dead letter that is retried takes its run up again. */
function whyStopped({ jobId, jobState, jobError, updatedAt }: Row): string | null {
  if (jobId === null) return updatedAt < now(-ABANDONED_MS) ? "The command that ran it was stopped." : null;
  return jobState === "dead" || jobState === null ? (jobError ?? "Its job was discarded.") : null;
}
