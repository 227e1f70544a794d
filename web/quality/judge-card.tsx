import { Card, measured } from "../observability/cards.tsx";
import { Reading, Readings } from "../scores/readings.tsx";
import { amount, cost, percent } from "../wording/measures.ts";
import type { QualityReport } from "./queries.ts";
import { RepliesLink } from "./replies-link.tsx";
import { KINDS, MEASURES } from "./wording.ts";

export function JudgeCard({ report }: { report: QualityReport }) {
  const { judge, counts, replyCount } = report;
  if (!judge.model && counts.judged === 0) {
    return (
      <Card title="LLM judge" aside="Off">
        <p className="text-muted leading-6">
          Claims are checked on this machine, with no LLM. To have a model also grade relevance and completeness, set{" "}
          <code className="wrap-anywhere text-ink text-xs">TRACEPILOT_JUDGE_MODEL</code>. Its sampling rate and its cost
          then show here.
        </p>
      </Card>
    );
  }
  return (
    <Card title="LLM judge" aside={judge.model ?? "Off"}>
      <Readings>
        <Reading label="Sampling rate">{percent(judge.model ? judge.samplingRate : 0)}</Reading>
        <Reading label={KINDS.judged}>
          <RepliesLink kind="judged">
            {amount(counts.judged)} of {amount(replyCount)}
          </RepliesLink>
        </Reading>
        {(["judgeQueued", "judgeFailed"] as const).map((kind) => (
          <Reading key={kind} label={KINDS[kind]}>
            <RepliesLink kind={kind}>{amount(counts[kind])}</RepliesLink>
          </Reading>
        ))}
        {(["answerRelevanceScore", "completenessScore"] as const).map((measure) => (
          <Reading key={measure} label={MEASURES[measure].label}>
            {measured(report[measure], percent) ? (
              <RepliesLink measure={measure}>{measured(report[measure], percent)}</RepliesLink>
            ) : (
              <span className="font-normal text-muted">Not measured</span>
            )}
          </Reading>
        ))}
        <Reading label="Tokens">{amount(judge.tokens)}</Reading>
        <Reading label="Cost">
          <RepliesLink measure="judgeCostUsd">{cost(judge)}</RepliesLink>
        </Reading>
      </Readings>
    </Card>
  );
}
