import { z } from "zod";
import type { Database } from "../../store/store.ts";
import { countIf, hourly, measure, type Period, ratio, sumsByHour } from "./period.ts";

export const retrievalReport = z.object({
  totalSearches: z.int().describe("Those for answers too"),
  avgLatency: measure.describe("Milliseconds"),
  recallAt5: measure.describe("Of the passages that people opened, those ranked in the first five"),
  openedPassages: z.int(),
  indexSize: z.int().describe("Passages, now"),
  avgChunksRetrieved: measure,
  avgTopSimilarity: measure,
  timeseries: hourly({ searches: z.int(), avgLatency: measure, avgTopSimilarity: measure }),
});

export async function reportOnRetrieval(
  db: Database,
  period: Period,
  indexSize: number,
): Promise<z.infer<typeof retrievalReport>> {
  const { total, hours } = await sumsByHour(db, "searchFigures", period, {
    searches: "1",
    ms: '"durationMs"',
    chunks: "chunks",
    similarity: '"topSimilarity"',
    embedded: countIf('"topSimilarity" is not null'),
    opened: "opened",
    inTopFive: '"openedInTopFive"',
  });
  const averagesOf = (sums: typeof total) => ({
    avgLatency: ratio(sums.ms, sums.searches),
    avgTopSimilarity: ratio(sums.similarity, sums.embedded),
  });
  return {
    totalSearches: total.searches,
    ...averagesOf(total),
    recallAt5: ratio(total.inTopFive, total.opened),
    openedPassages: total.opened,
    indexSize,
    avgChunksRetrieved: ratio(total.chunks, total.searches),
    timeseries: hours.map((hour) => ({ time: hour.time, searches: hour.searches, ...averagesOf(hour) })),
  };
}
