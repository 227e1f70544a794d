import { useQuery } from "@tanstack/react-query";
import { use } from "react";
import { Card, Cards, Figures, Nothing } from "../observability/cards.tsx";
import { Section } from "../ui/page.tsx";
import { Pending } from "../ui/states.tsx";
import { amount, cost, percent } from "../wording/measures.ts";
import { countOf } from "../wording/quantities.ts";
import { FailureModes } from "./failure-modes.tsx";
import { JudgeCard } from "./judge-card.tsx";
import { Averages, Kpi, Percentiles } from "./kpis.tsx";
import { NoReplies } from "./no-replies.tsx";
import { LatencyChart, OutcomesChart, ThumbsChart, TrendChart } from "./quality-charts.tsx";
import { type QualityReport, repliesQuery, reportQuery } from "./queries.ts";
import { QuestionMasking } from "./question-masking.tsx";
import { InScope, RepliesLink } from "./replies-link.tsx";
import { ReplyTable } from "./reply-table.tsx";

const WORST_SHOWN = 8;

export function ProductionMode() {
  const query = useQuery(reportQuery(use(InScope)));
  const report = query.data;
  if (!report || query.error) return <Pending query={query} />;
  if (report.replyCount === 0) return <NoReplies />;
  const { timeseries } = report;
  return (
    <div className="space-y-6">
      <Cards>
        <OutcomesChart {...{ timeseries }} />
        <TrendChart {...{ timeseries }} measure="groundingAvg" series={{ groundingAvg: "Grounding" }} />
        <LatencyChart {...{ timeseries }} />
        <ThumbsChart {...{ timeseries }} />
      </Cards>
      <Kpis report={report} />
      <div className="space-y-3">
        <Cards>
          <FailureModes failureModes={report.failureModes} />
          <JudgeCard report={report} />
        </Cards>
        <WorstReplies />
      </div>
    </div>
  );
}

function Kpis({ report }: { report: QualityReport }) {
  const { thumbsUp, thumbsDown } = report.counts;
  const rated = thumbsUp + thumbsDown;
  return (
    <>
      <Section title="Answers" description="Each figure opens the replies behind it, worst first.">
        <Figures>
          <Averages
            report={report}
            names={["groundingAvg", "hallucinationRiskRate", "avgUnsupportedClaimRate", "citationIntegrityRate"]}
          />
          <Averages report={report} names={["retrievalHitRate", "uniqueSourcesAvg", "refusalRate"]} />
          <Kpi
            label="Thumbs down"
            kind="thumbsDown"
            value={rated > 0 ? percent(thumbsDown / rated) : null}
            hint={rated > 0 ? `${amount(thumbsDown)} of ${countOf(rated, "rating")}` : "Nobody has rated a reply"}
          />
        </Figures>
      </Section>
      <Section title="Checks">
        <Figures>
          <Averages
            report={report}
            names={["overallPassRate", "citationUiReadinessRate", "hallucinationAvoidanceRate", "stabilityPassRate"]}
          />
          <Averages report={report} names={["safetyRate", "successRate", "toolFailureRate"]} />
          <Kpi label="Replies" value={amount(report.replyCount)} />
        </Figures>
      </Section>
      <Section title="Speed and cost">
        <Figures>
          <Percentiles measure="latencyMs" p50={report.totalP50} p95={report.totalP95} />
          <Percentiles measure="retrievalLatencyMs" p50={report.retrievalP50} p95={report.retrievalP95} />
          <Percentiles measure="generationMs" p50={report.generationP50} p95={report.generationP95} />
          <Kpi label="Cost" measure="costUsd" value={cost(report)} hint="Without the judge's" />
        </Figures>
      </Section>
    </>
  );
}

function WorstReplies() {
  const query = useQuery(repliesQuery({ ...use(InScope), kind: "worst" }));
  const list = query.data;
  const all = list && list.total > 0 && <RepliesLink kind="worst">View all {amount(list.total)}</RepliesLink>;
  return (
    <Card title="Worst replies" aside={all}>
      {!list && <Pending query={query} />}
      {list?.total === 0 && <Nothing>No reply failed a check or was voted down in this period.</Nothing>}
      {list && list.total > 0 && (
        <div className="space-y-2">
          <QuestionMasking {...list} />
          <ReplyTable label="Worst replies" rows={list.replies.slice(0, WORST_SHOWN)} />
        </div>
      )}
    </Card>
  );
}
