import { sql } from "kysely";
import { z } from "zod";
import type { Database } from "../../store/store.ts";
import { countIf, hourly, measure, type Period, ratio, sumsByHour, within } from "./period.ts";

export const chatReport = z.object({
  requestCount: z.int(),
  totalConversations: z.int().describe("A question outside a conversation counts as one"),
  activeUsers: z.int(),
  successRate: measure.describe("Of the questions that were not stopped, those that got a reply"),
  avgResponseTime: measure.describe("Milliseconds, over the replies"),
  p95DurationMs: measure,
  tokenUsage: z.number(),
  avgTokensPerChat: measure.describe("For each question"),
  costUsd: measure.describe("Null when the price or the tokens of any call are unknown"),
  knownCostUsd: z.number(),
  latencySplit: z.object({ retrievalMs: measure, generationMs: measure, otherMs: measure }),
  timeseries: hourly({ requests: z.int(), errors: z.int(), avgResponseTime: measure, tokens: z.number() }),
  topErrors: z.array(z.object({ error: z.string(), count: z.int(), traceId: z.string().describe("The latest") })),
});

const ofReplies = (column: string) => `case when status = 'success' then "${column}" else 0 end`;

export async function reportOnChat(db: Database, period: Period): Promise<z.infer<typeof chatReport>> {
  const { total, hours } = await sumsByHour(db, "answerFigures", period, {
    requests: "1",
    replies: countIf("status = 'success'"),
    errors: countIf("status = 'error'"),
    ms: ofReplies("durationMs"),
    retrievalMs: ofReplies("retrievalMs"),
    generationMs: ofReplies("generationMs"),
    tokens: '"inputTokens" + "outputTokens"',
    cost: '"knownCostUsd"',
    unpriced: '"isUnpriced"',
  });
  const answers = db.selectFrom("answerFigures").where(within(period));
  const distinct = await answers
    .select(({ fn }) => [
      fn.count("conversation").distinct().as("conversations"),
      fn.count("userId").distinct().as("users"),
    ])
    .executeTakeFirstOrThrow();
  const p95 = await answers
    .select("durationMs")
    .where("status", "=", "success")
    .orderBy("durationMs", "desc")
    .limit(1)
    .offset(Math.floor(total.replies * 0.05))
    .executeTakeFirst();
  const failures = await answers
    .select(({ fn }) => [
      "failure",
      fn.countAll().as("count"),
      sql<string>`max(cast(cast(at as bigint) as text) || "traceId")`.as("latest"),
    ])
    .where("failure", "is not", null)
    .groupBy("failure")
    .orderBy("count", "desc")
    .limit(5)
    .execute();

  return {
    requestCount: total.requests,
    totalConversations: Number(distinct.conversations),
    activeUsers: Number(distinct.users),
    successRate: ratio(total.replies, total.replies + total.errors),
    avgResponseTime: ratio(total.ms, total.replies),
    p95DurationMs: p95?.durationMs ?? null,
    tokenUsage: total.tokens,
    avgTokensPerChat: ratio(total.tokens, total.requests),
    costUsd: total.unpriced > 0 ? null : total.cost,
    knownCostUsd: total.cost,
    latencySplit: {
      retrievalMs: ratio(total.retrievalMs, total.replies),
      generationMs: ratio(total.generationMs, total.replies),
      otherMs: ratio(total.ms - total.retrievalMs - total.generationMs, total.replies),
    },
    timeseries: hours.map(({ time, requests, errors, tokens, ms, replies }) => ({
      time,
      requests,
      errors,
      tokens,
      avgResponseTime: ratio(ms, replies),
    })),
    topErrors: failures.map(({ failure, count, latest }) => ({
      error: failure ?? "",
      count: Number(count),
      traceId: latest.slice(-32),
    })),
  };
}
