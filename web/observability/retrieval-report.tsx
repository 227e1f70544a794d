import { Pending } from "../ui/states.tsx";
import { amount, duration, percent, score } from "../wording/measures.ts";
import { countOf } from "../wording/quantities.ts";
import { Cards, Figure, Figures, measured } from "./cards.tsx";
import { CountChart, MeasureChart } from "./charts.tsx";
import { type Period, useReport } from "./use-report.ts";

export function RetrievalReport(period: Period) {
  const query = useReport("retrieval", period);
  const report = query.data;
  if (!report || query.error) return <Pending query={query} />;
  const hours = report.timeseries;
  return (
    <>
      <Figures columns={3}>
        <Figure label="Searches" value={amount(report.totalSearches)} hint="Those for answers too" />
        <Figure label="Average latency" value={measured(report.avgLatency, duration)} />
        <Figure
          label="Recall at 5"
          value={measured(report.recallAt5, percent)}
          hint={`Of ${countOf(report.openedPassages, "opened passage")}, those in the first five`}
        />
        <Figure label="Index size" value={amount(report.indexSize)} hint="Passages, now" />
        <Figure label="Passages per search" value={measured(report.avgChunksRetrieved, amount)} />
        <Figure
          label="Top similarity"
          value={measured(report.avgTopSimilarity, score)}
          hint="Of each search's closest passage, on average"
        />
      </Figures>
      <Cards>
        <MeasureChart title="Average latency" hours={hours} series={{ avgLatency: "Average" }} format={duration} />
        <MeasureChart title="Top similarity" hours={hours} series={{ avgTopSimilarity: "Average" }} format={score} />
        <CountChart title="Searches" hours={hours} series={{ searches: "Searches" }} />
      </Cards>
    </>
  );
}
