import { CountChart, MeasureChart } from "../observability/charts.tsx";
import type { MeasureName, QualityReport, ReplyKind, Selection } from "./queries.ts";
import { useOpenReplies } from "./replies-link.tsx";
import { KINDS, MEASURES } from "./wording.ts";

type Timeseries = QualityReport["timeseries"];
type Field = Exclude<keyof Timeseries[number], "time" | "until" | "counts">;

function useChart(timeseries: Timeseries) {
  const open = useOpenReplies();
  return {
    hours: timeseries.map(({ counts, ...figures }) => ({ ...figures, ...counts })),
    // Only a day is shown by the hour.
    isDaily: Date.parse(timeseries.at(-1)?.time ?? "") - Date.parse(timeseries[0]?.time ?? "") > 2 * 86_400_000,
    openAt: (from: string, selection: Selection) =>
      open({ ...selection, from, until: timeseries.find(({ time }) => time === from)?.until }),
  };
}

interface KindsProps<Kind extends ReplyKind> {
  title: string;
  timeseries: Timeseries;
  series: Record<Kind, string>;
  colours: Record<Kind, string>;
}

function KindsChart<Kind extends ReplyKind>({ timeseries, ...props }: KindsProps<Kind>) {
  const { openAt, ...chart } = useChart(timeseries);
  return <CountChart<Kind> {...chart} {...props} isStacked onPick={(time, kind) => openAt(time, { kind })} />;
}

export function OutcomesChart({ timeseries }: { timeseries: Timeseries }) {
  const { grounded, review, warning, unanswered, error } = KINDS;
  return (
    <KindsChart
      title="Replies"
      timeseries={timeseries}
      series={{ grounded, review, warning, unanswered, error }}
      colours={{ grounded: "teal", review: "amber", warning: "red", unanswered: "slate", error: "violet" }}
    />
  );
}

export function ThumbsChart({ timeseries }: { timeseries: Timeseries }) {
  const { thumbsUp, thumbsDown } = KINDS;
  return (
    <KindsChart
      title="Ratings"
      timeseries={timeseries}
      series={{ thumbsUp, thumbsDown }}
      colours={{ thumbsUp: "teal", thumbsDown: "red" }}
    />
  );
}

interface TrendProps<Shown extends Field> {
  timeseries: Timeseries;
  measure: MeasureName;
  series: Record<Shown, string>;
}

export function TrendChart<Shown extends Field>({ timeseries, measure, series }: TrendProps<Shown>) {
  const { openAt, ...chart } = useChart(timeseries);
  const { label, format } = MEASURES[measure];
  return (
    <MeasureChart<Shown> {...{ ...chart, series, format }} title={label} onPick={(time) => openAt(time, { measure })} />
  );
}

export function LatencyChart({ timeseries }: { timeseries: Timeseries }) {
  return <TrendChart {...{ timeseries }} measure="latencyMs" series={{ totalP95: "P95", totalP50: "P50" }} />;
}

export function GapsChart({ timeseries }: { timeseries: Timeseries }) {
  const { unanswered, thumbsDown } = KINDS;
  return (
    <KindsChart
      title="Unmet questions"
      timeseries={timeseries}
      series={{ unanswered, thumbsDown }}
      colours={{ unanswered: "slate", thumbsDown: "red" }}
    />
  );
}
