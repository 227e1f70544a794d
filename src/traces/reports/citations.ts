import { z } from "zod";
import type { Database } from "../../store/store.ts";
import { countIf, hourly, measure, type Period, ratio, sumsByHour } from "./period.ts";

export const citationsReport = z.object({
  totalCitations: z.int(),
  integrityRate: measure.describe("Citations whose quote was exactly the stored text of a retrieved chunk"),
  avgCitationsPerChat: measure.describe("For each reply"),
  clickThroughRate: measure.describe("Citations whose passage was opened"),
  timeseries: hourly({ citations: z.int(), integrityRate: measure, clickThroughRate: measure }),
});

export async function reportOnCitations(db: Database, period: Period): Promise<z.infer<typeof citationsReport>> {
  const { total, hours } = await sumsByHour(db, "answerFigures", period, {
    replies: countIf("status = 'success'"),
    citations: "citations",
    intact: '"intactCitations"',
    opened: '"openedCitations"',
  });
  const ratesOf = ({ citations, intact, opened }: typeof total) => ({
    integrityRate: ratio(intact, citations),
    clickThroughRate: ratio(opened, citations),
  });
  return {
    totalCitations: total.citations,
    avgCitationsPerChat: ratio(total.citations, total.replies),
    ...ratesOf(total),
    timeseries: hours.map((hour) => ({ time: hour.time, citations: hour.citations, ...ratesOf(hour) })),
  };
}
