import type { Database } from "../../store/store.ts";
import { meanBaseline } from "../gate/baseline.ts";
import type { ChosenBaseline } from "../gate/compare-run.ts";
import type { Gate } from "../gate/shapes.ts";
import { type RunOptions, TREND_RUNS } from "./shapes.ts";
import { baselineOfRun } from "./stored-results.ts";

const KEPT_RUNS = 100;

/** Those that passed the gate, and those that someone pinned. Running a regression twice must not make it pass. */
function acceptedRuns(db: Database, suiteId: string) {
  return db
    .selectFrom("evalRuns")
    .where("suiteId", "=", suiteId)
    .where("isAccepted", "=", 1)
    .orderBy("sequence", "desc");
}

const pinOf = (db: Database, suiteId: string) =>
  db.selectFrom("evalSuites").select("pinnedRunId").where("id", "=", suiteId);

/** Undefined until a run has been accepted. The first that is gets pinned, so every mode has a baseline from then on. */
export async function chooseBaseline(
  db: Database,
  { suiteId, userId }: { suiteId: string; userId: string | null },
  { baseline: mode, window }: RunOptions,
): Promise<ChosenBaseline | undefined> {
  const accepted = acceptedRuns(db, suiteId).select(["id", "userId", "gate"]);
  const newest = await (mode === "pinned" ? accepted.where("id", "=", pinOf(db, suiteId)) : accepted)
    .limit(mode === "window" ? window : 1)
    .execute();
  // To accept a failed run is to give up the level of those before it.
  const gates = newest.map((run): Gate => JSON.parse(run.gate ?? "null"));
  const freshStart = gates.findIndex(({ status }) => status === "FAIL");
  const runs = freshStart < 0 ? newest : newest.slice(0, freshStart + 1);
  if (runs.length === 0) return undefined;

  const baselines = [];
  for (const { id } of runs) baselines.push(await baselineOfRun(db, id));
  return {
    ...meanBaseline(baselines),
    mode,
    runIds: runs.map(({ id }) => id),
    hasOtherReader: runs.some((run) => run.userId !== userId),
  };
}

/** Keeps the newest, and whatever a baseline may need. */
export async function pruneRuns(db: Database, suiteId: string): Promise<void> {
  const newest = db.selectFrom("evalRuns").select("id").where("suiteId", "=", suiteId).orderBy("sequence", "desc");
  await db
    .deleteFrom("evalRuns")
    .where("suiteId", "=", suiteId)
    .where("id", "not in", newest.limit(KEPT_RUNS))
    .where("id", "not in", acceptedRuns(db, suiteId).select("id").limit(TREND_RUNS))
    .where("id", "not in", pinOf(db, suiteId).where("pinnedRunId", "is not", null))
    .execute();
}
