import type { Reader } from "../../access/reader.ts";
import type { Database } from "../../store/store.ts";
import { recentRuns } from "../runs/run-summaries.ts";
import { TREND_RUNS } from "../runs/shapes.ts";
import { expectsAbstention } from "../suite.ts";
import { graphsSeenBy, requireSuite, type SuiteHome } from "./find-suites.ts";
import type { SuiteDetail, SuiteSummary } from "./shapes.ts";

function summaries(db: Database) {
  return db
    .selectFrom("evalSuites")
    .select(["id", "name", "graph", "file", "caseCount", "pinnedRunId", "createdAt", "updatedAt"]);
}

/** Those of every graph that the reader can see. */
export async function listSuites(home: SuiteHome, reader: Reader): Promise<SuiteSummary[]> {
  const { db } = home.store;
  const isSeen = await graphsSeenBy(home, reader);
  const rows = await summaries(db).orderBy("name").orderBy("createdAt").execute();
  return Promise.all(
    rows
      .filter(({ graph }) => isSeen(graph))
      .map(async ({ file, ...suite }) => {
        const [lastRun = null] = await recentRuns(db, suite.id, 1);
        return { ...suite, isFromFile: file !== "", lastRun };
      }),
  );
}

export async function getSuite(home: SuiteHome, reader: Reader, id: string): Promise<SuiteDetail> {
  const { db } = home.store;
  const { cases } = await requireSuite(home, reader, id);
  const { file, ...suite } = await summaries(db).where("id", "=", id).executeTakeFirstOrThrow();
  const runs = await recentRuns(db, id, TREND_RUNS);
  // An empty `gold` implies it, which whoever edits the case would not see.
  const stated = cases.map((one) => (expectsAbstention(one) ? { ...one, expectAbstention: true } : one));
  return { ...suite, isFromFile: file !== "", lastRun: runs[0] ?? null, cases: stated, runs };
}
