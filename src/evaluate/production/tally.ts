import { sql } from "kysely";
import { z } from "zod";
import { measure, ratio } from "../../traces/reports/period.ts";
import { isOfKind, measureName, measureOf, recordOf, replyKind } from "./measures.ts";
import type { Replies } from "./scope.ts";

export const averaged = measureName.extract([
  "groundingAvg",
  "citationIntegrityRate",
  "hallucinationRiskRate",
  "retrievalHitRate",
  "uniqueSourcesAvg",
  "refusalRate",
  "safetyRate",
  "successRate",
  "avgUnsupportedClaimRate",
  "toolFailureRate",
  "overallPassRate",
  "citationUiReadinessRate",
  "hallucinationAvoidanceRate",
  "stabilityPassRate",
  "answerRelevanceScore",
  "completenessScore",
]);
const RANKED = ["latencyMs", "ttftMs", "retrievalLatencyMs", "generationMs", "tokens"] as const;
const SUMMED = [...averaged.options, "costUsd", "judgeCostUsd"] as const;

export const cost = z.object({
  costUsd: measure.describe("Null when the price or the tokens of any call are unknown"),
  knownCostUsd: z.number(),
});

export const isUnpriced = sql<boolean>`"costUsd" is null`;

/** Sums and counts, which add up across intervals, and the values whose percentiles do not. */
export interface Tally {
  sums: Record<string, unknown>[];
  values: Record<(typeof RANKED)[number], number | null>[];
}

export async function tallyOf(replies: Replies): Promise<Tally> {
  const sums = await replies
    .select([
      sql`count(*)`.as("replies"),
      sql`count(*) filter (where ${isUnpriced})`.as("unpriced"),
      sql`count(*) filter (where ${isOfKind("judged")} and "judgeCostUsd" is null)`.as("judgeUnpriced"),
      sql`sum("judgeTokens")`.as("judgeTokens"),
      ...SUMMED.map((name) => sql`sum(${measureOf(name)})`.as(`sum ${name}`)),
      ...averaged.options.map((name) => sql`count(${measureOf(name)})`.as(`count ${name}`)),
      ...replyKind.options.map((kind) => sql`count(*) filter (where ${isOfKind(kind)})`.as(`kind ${kind}`)),
    ])
    .execute();
  return { sums, values: await replies.select(RANKED.map((name) => measureOf(name).as(name))).execute() };
}

export function joined(tallies: Tally[]): Tally {
  return { sums: tallies.flatMap(({ sums }) => sums), values: tallies.flatMap(({ values }) => values) };
}

export function totalsOf({ sums }: Tally) {
  const total = (name: string) => sums.reduce((sum, row) => sum + Number(row[name] ?? 0), 0);
  const costOf = (name: string, unpriced: string) => ({
    costUsd: total(unpriced) > 0 ? null : total(name),
    knownCostUsd: total(name),
  });
  return {
    replyCount: total("replies"),
    averages: recordOf(averaged.options, (name) => ratio(total(`sum ${name}`), total(`count ${name}`))),
    measuredOn: recordOf(averaged.options, (name) => total(`count ${name}`)),
    counts: recordOf(replyKind.options, (kind) => total(`kind ${kind}`)),
    cost: costOf("sum costUsd", "unpriced"),
    judgeCost: { ...costOf("sum judgeCostUsd", "judgeUnpriced"), tokens: total("judgeTokens") },
  };
}
