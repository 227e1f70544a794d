import { Pending } from "../ui/states.tsx";
import { amount, percent } from "../wording/measures.ts";
import { Cards, Figure, Figures, measured } from "./cards.tsx";
import { CountChart, MeasureChart } from "./charts.tsx";
import { type Period, useReport } from "./use-report.ts";

export function CitationsReport(period: Period) {
  const query = useReport("citations", period);
  const report = query.data;
  if (!report || query.error) return <Pending query={query} />;
  const hours = report.timeseries;
  return (
    <>
      <Figures>
        <Figure label="Citations" value={amount(report.totalCitations)} />
        <Figure label="Citations per reply" value={measured(report.avgCitationsPerChat, amount)} />
        <Figure
          label="Integrity"
          value={measured(report.integrityRate, percent)}
          hint="Quotes that match their source exactly"
        />
        <Figure
          label="Click-through"
          value={measured(report.clickThroughRate, percent)}
          hint="Citations that someone opened"
        />
      </Figures>
      <Cards>
        <CountChart title="Citations" hours={hours} series={{ citations: "Citations" }} />
        <MeasureChart
          title="Quality"
          hours={hours}
          series={{ integrityRate: "Integrity", clickThroughRate: "Click-through" }}
          format={percent}
        />
      </Cards>
    </>
  );
}
