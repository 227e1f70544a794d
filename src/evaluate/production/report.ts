import { setImmediate as nextTurn } from "node:timers/promises";
import { z } from "zod";
import type { Database } from "../../store/store.ts";
import { measure, ratio } from "../../traces/reports/period.ts";
import { intervalsOf, timeZone } from "./intervals.ts";
import { failureMode, recordOf, replyKind } from "./measures.ts";
import { repliesIn, scope } from "./scope.ts";
import { spreadOf } from "./spread.ts";
import { averaged, cost, joined, type Tally, tallyOf, totalsOf } from "./tally.ts";

export const reportQuery = scope.extend({ timeZone });

const figures = cost.extend({
  replyCount: z.int(),
  ...recordOf(averaged.options, () => measure),
  ...{ retrievalP50: measure, retrievalP95: measure, generationP50: measure, generationP95: measure },
  ...{ totalP50: measure, totalP95: measure, ttftP95: measure, tokensAvg: measure, tokensP95: measure },
  counts: z.record(replyKind, z.int()).describe("The replies of each kind"),
});

export const productionReport = figures.extend({
  measuredOn: z.record(averaged, z.int()).describe("How many replies each figure rests on"),
  failureModes: z.array(z.object({ mode: failureMode, count: z.int(), rate: z.number() })).describe("Commonest first"),
  judge: cost.extend({
    model: z.string().nullable().describe("Null when none is set"),
    samplingRate: z.number(),
    tokens: z.number(),
  }),
  timeseries: z.array(figures.extend({ time: z.string(), until: z.string() })).describe("By hour for 24h, else by day"),
});
type ProductionReport = z.infer<typeof productionReport>;

export async function reportOnProduction(
  db: Database,
  asked: z.infer<typeof reportQuery>,
  judge: Pick<ProductionReport["judge"], "model" | "samplingRate">,
): Promise<ProductionReport> {
  const tallies: Tally[] = [];
  const timeseries: ProductionReport["timeseries"] = [];
  // One interval at a time needs no sorting, and lets other requests in: SQLite reads on this thread.
  for (const { from, until } of intervalsOf(asked.range, asked.timeZone)) {
    const tally = await tallyOf(repliesIn(db, { ...asked, from, until }));
    tallies.push(tally);
    timeseries.push({ time: new Date(from).toISOString(), until: new Date(until).toISOString(), ...figuresOf(tally) });
    await nextTurn();
  }
  const whole = joined(tallies);
  const { replyCount, counts, measuredOn, judgeCost } = totalsOf(whole);
  const failureModes = failureMode.options
    .map((mode) => ({ mode, count: counts[mode], rate: ratio(counts[mode], replyCount) ?? 0 }))
    .filter(({ count }) => count > 0)
    .sort((a, b) => b.count - a.count);
  return { ...figuresOf(whole), measuredOn, failureModes, judge: { ...judge, ...judgeCost }, timeseries };
}

function figuresOf(tally: Tally): z.infer<typeof figures> {
  const { replyCount, averages, counts, cost } = totalsOf(tally);
  const spreadIn = (name: keyof Tally["values"][number]) => spreadOf(tally.values.map((row) => row[name]));
  const { p50: retrievalP50, p95: retrievalP95 } = spreadIn("retrievalLatencyMs");
  const { p50: generationP50, p95: generationP95 } = spreadIn("generationMs");
  const { p50: totalP50, p95: totalP95 } = spreadIn("latencyMs");
  const { avg: tokensAvg, p95: tokensP95 } = spreadIn("tokens");
  return {
    ...{ replyCount, ...averages, ...cost, counts },
    ...{ retrievalP50, retrievalP95, generationP50, generationP95, totalP50, totalP95, tokensAvg, tokensP95 },
    ttftP95: spreadIn("ttftMs").p95,
  };
}
