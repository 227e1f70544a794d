import { useNavigate } from "@tanstack/react-router";
import { Line, ReferenceLine } from "recharts";
import { Cards } from "../observability/cards.tsx";
import { asDay, asHour, Chart } from "../observability/charts.tsx";
import { localDate } from "../wording/dates.ts";
import { MEASURES, type MeasureName } from "./measures.ts";
import type { Run } from "./queries.ts";

const COLOURS = ["violet", "teal", "amber"];
/** Rates often sit together at 100%, so each line lets those beneath it show. */
const DASHES = [undefined, "6 4", "2 5"];
const inFull = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

interface Props {
  /** Newest first. */
  runs: Run[];
  shown: Run;
}

/** A point for each finished run. Pressing one opens that run. */
export function Trends({ runs, shown }: Props) {
  const finished = runs.filter((run) => run.figures).toReversed();
  const hasCost = finished.some(({ figures }) => figures?.costUsd);
  const trends = { runs: finished, shown };
  return (
    <Cards>
      <Trend {...trends} title="Answers by run" names={["successRate", "citationIntegrity", "groundedClaimRate"]} />
      <Trend {...trends} title="Retrieval by run" names={["recallAtK", "ndcgAt10"]} />
      {hasCost && <Trend {...trends} title="Cost by run" names={["costUsd"]} />}
      {hasCost && <Trend {...trends} title="Median latency by run" names={["latency"]} />}
    </Cards>
  );
}

function Trend({ title, names, runs, shown }: Props & { title: string; names: [MeasureName, ...MeasureName[]] }) {
  const navigate = useNavigate({ from: "/admin/evals" });
  const { format } = MEASURES[names[0]];
  const series = names.map((field, at) => ({
    field,
    name: MEASURES[field].label,
    colour: `var(--color-${COLOURS[at]})`,
  }));
  const valueIn = ({ figures }: Run, name: MeasureName) => figures && MEASURES[name].ofRun(figures);
  const points = runs.map((run) => ({
    time: run.createdAt,
    ...Object.fromEntries(names.map((name) => [name, valueIn(run, name)])),
  }));
  function open(time: string) {
    const run = runs.find(({ createdAt }) => createdAt === time)?.id;
    void navigate({ search: (others) => ({ ...others, run }), resetScroll: false });
  }
  const isMeasured = runs.some((run) => names.some((name) => valueIn(run, name) !== null));
  return (
    <Chart
      {...{ title, points, series, format }}
      empty={!isMeasured && "No finished run has measured this."}
      time={{
        axis: new Set(runs.map(({ createdAt }) => localDate(createdAt))).size > 1 ? asDay : asHour,
        tooltip: inFull,
      }}
      yAxis={{ tickFormatter: format }}
      onPick={open}
    >
      <ReferenceLine x={shown.createdAt} stroke="var(--color-slate)" strokeDasharray="3 3" />
      {series.map(({ field, name, colour }, at) => (
        <Line
          key={field}
          dataKey={field}
          name={name}
          stroke={colour}
          strokeWidth={2}
          strokeDasharray={DASHES[at]}
          dot={{ r: 4 - at * 1.25, fill: colour, strokeWidth: 0 }}
          isAnimationActive={false}
        />
      ))}
    </Chart>
  );
}
