import { z } from "zod";
import type { UserReader } from "../../access/reader.ts";
import { Problem } from "../../errors.ts";
import type { Database } from "../../store/store.ts";
import { detailOf } from "../replies/reply-detail.ts";
import { replyDetail } from "../replies/shapes.ts";
import { measureName, measureOf, recordOf } from "./measures.ts";
import { PAGE_SIZE, withFeedback } from "./scope.ts";
import { spread, spreadOf } from "./spread.ts";

const aggregated = measureName.extract([
  ...(["latencyMs", "ttftMs", "retrievalLatencyMs", "tokensIn", "tokensOut", "costUsd"] as const),
  ...(["chunksReturnedCount", "uniqueSourcesAvg", "topSimilarity"] as const),
  ...(["citationCount", "citationIntegrityRate", "citationCoverageRate"] as const),
  ...(["groundingAvg", "avgUnsupportedClaimRate", "answerRelevanceScore", "completenessScore"] as const),
]);

export const chatDetail = z.object({
  id: z.string(),
  replies: z.array(replyDetail).describe("One page, oldest first"),
  total: z.int(),
  pageSize: z.int(),
  aggregates: z.record(aggregated, spread).describe("Across all its replies"),
});

export async function readChat(
  db: Database,
  viewer: UserReader,
  id: string,
  page: number,
): Promise<z.infer<typeof chatDetail>> {
  const rows = await withFeedback(db)
    .select("id")
    .select(aggregated.options.map((name) => measureOf(name).as(name)))
    .where("conversationId", "=", id)
    .orderBy("replies.at")
    .orderBy("id")
    .execute();
  if (rows.length === 0)
    throw new Problem("notFound", "There is no such chat. It may have passed the retention limit.");
  const shown = rows.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE);
  return {
    ...{ id, total: rows.length, pageSize: PAGE_SIZE },
    replies: await Promise.all(shown.map(({ id }) => detailOf(db, viewer, id))),
    aggregates: recordOf(aggregated.options, (name) => spreadOf(rows.map((row) => row[name]))),
  };
}
