import { Figure, measured } from "../observability/cards.tsx";
import { countOf } from "../wording/quantities.ts";
import type { MeasureName, QualityReport, Selection } from "./queries.ts";
import { RepliesLink } from "./replies-link.tsx";
import { MEASURES } from "./wording.ts";

type Averaged = keyof QualityReport["measuredOn"];

const WHY_NOT: Partial<Record<Averaged, string>> = {
  toolFailureRate: "No reply called a tool",
  stabilityPassRate: "Only suites ask twice",
  answerRelevanceScore: "It needs the judge",
};

interface Props extends Selection {
  label: string;
  value: string | null;
  hint?: string;
}

/** A figure that leads to its replies, if it has any. */
export function Kpi({ label, value, hint, ...selection }: Props) {
  const link = (
    <RepliesLink {...selection} className="after:absolute after:inset-0">
      {label}
    </RepliesLink>
  );
  return <Figure label={value === null ? label : link} {...{ value, hint }} />;
}

export function Averages({ report, names }: { report: QualityReport; names: Averaged[] }) {
  return names.map((name) => {
    const { label, format } = MEASURES[name];
    const count = report.measuredOn[name];
    const hint = count > 0 ? `Over ${countOf(count, "reply", "replies")}` : WHY_NOT[name];
    return <Kpi key={name} measure={name} value={measured(report[name], format)} {...{ label, hint }} />;
  });
}

interface PercentileProps {
  measure: MeasureName;
  p50?: number | null;
  p95: number | null;
}

export function Percentiles({ measure, p50 = null, p95 }: PercentileProps) {
  const { label, format } = MEASURES[measure];
  const hint = p50 === null ? undefined : `P50: ${format(p50)}`;
  return <Kpi label={`${label}, P95`} value={measured(p95, format)} {...{ measure, hint }} />;
}
