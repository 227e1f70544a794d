import { randomUUID } from "node:crypto";
import { batchesOf } from "../src/store/store.ts";
import { HOUR_MS } from "../src/traces/own/figures.ts";

const UNSCORED = { traceId: "0".repeat(32), graph: "default", environment: "production", isCached: 0, sourceIds: "[]" };
const FAULTLESS = {
  ...{ abstained: 0, trust: "grounded", failedChecks: ",,", piiLeakDetected: 0, overallPass: 1 },
  ...{ groundedClaimRate: 1, unsupportedClaimRate: 0, contradictionRate: 0, citationIntegrityRate: 1 },
  ...{ chunksReturnedCount: 5, sourcesReturnedCount: 2 },
};
export const UNANSWERED = {
  ...{ abstained: 1, trust: null, citationIntegrityRate: null },
  ...{ groundedClaimRate: null, unsupportedClaimRate: null, contradictionRate: null },
};

/** Stores replies with chosen figures, each a second after the last. A `question` of null has been erased. */
export async function storeReplies(db, replies) {
  const start = Date.now() - replies.length * 1000;
  const stored = replies.map(
    ({ question = "How long is parental leave?", asked = question, rating, user, ...columns }, position) => {
      const { id = randomUUID(), at = start + position * 1000, status = "ok" } = columns;
      const row = {
        ...{ ...UNSCORED, ...(status === "ok" && FAULTLESS), id, at, status, hour: Math.floor(at / HOUR_MS) },
        ...{ conversationId: id, userId: user?.id, email: user?.email, judgeStatus: "skipped", latencyMs: 100 },
        ...{ costUsd: 0, ...columns },
      };
      return {
        replies: row,
        replyTexts: question && { replyId: id, question, asked, retrieved: "[]" },
        feedback: rating && { replyId: id, rating, at },
      };
    },
  );
  for (const table of ["replies", "replyTexts", "feedback"])
    for (const rows of batchesOf(
      stored.flatMap((one) => one[table] ?? []),
      200,
    ))
      await db.insertInto(table).values(rows).execute();
}
