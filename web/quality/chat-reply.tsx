import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { OWN_PROJECT } from "../backend/trace-queries.ts";
import { TrustBadge } from "../chat/trust-badge.tsx";
import { Card } from "../observability/cards.tsx";
import { Exchange } from "../reply/exchange-card.tsx";
import type { ReplyDetail } from "../reply/queries.ts";
import { Measured, PassMark } from "../scores/marks.tsx";
import { FoldedValue } from "../span/folded-value.tsx";
import { localTime } from "../wording/dates.ts";
import type { MeasureName } from "./queries.ts";
import { MEASURES } from "./wording.ts";

const LINK = "font-medium text-accent hover:underline";
const STATUSES = { ok: "OK", error: "Failed", aborted: "Stopped" };

export function ChatReply({ detail, number }: { detail: ReplyDetail; number: number }) {
  const { id, at, trust, traceId, status, retrieval, citations, judge, tools } = detail;
  const calibration = judge.lowEvidenceCalibration;
  const aside = (
    <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
      {localTime(at)}
      {trust && <TrustBadge trust={trust} />}
      <Link to="/admin/reply/$id" params={{ id }} className={LINK}>
        All scores
      </Link>
    </div>
  );
  return (
    <Card title={`Reply ${number}`} aside={aside}>
      <Exchange detail={detail} />
      <div className="mt-4 grid @3xl:grid-cols-[3fr_4fr_5fr_5fr] @md:grid-cols-2 gap-x-6 gap-y-3 border-t pt-3 text-xs">
        <Group title="Time and cost">
          <Reading name="latencyMs" value={detail.latencyMs} />
          <Reading name="ttftMs" value={detail.ttftMs} />
          <Reading name="tokensIn" value={detail.tokensIn} />
          <Reading name="tokensOut" value={detail.tokensOut} />
          <Reading name="costUsd" value={detail.costUsd} />
        </Group>
        <Group title="Retrieval">
          <Reading name="chunksReturnedCount" value={retrieval.chunksReturnedCount} />
          <Reading name="uniqueSourcesAvg" value={retrieval.sourcesReturnedCount} />
          <Reading name="topSimilarity" value={retrieval.topSimilarity} />
          <Reading name="retrievalLatencyMs" value={retrieval.retrievalLatencyMs} />
          <Line label="Trace">
            <Link to="/traces/$projectId/$traceId" params={{ projectId: OWN_PROJECT, traceId }} className={LINK}>
              {traceId.slice(0, 8)}
            </Link>
          </Line>
        </Group>
        <Group title="Outcome">
          <Line label="Status">{STATUSES[status]}</Line>
          <Reading name="citationCount" value={citations.citationCount} />
          <Reading name="citationIntegrityRate" value={citations.citationIntegrityRate} />
          <Reading name="citationCoverageRate" value={citations.citationCoverageRate} />
          <Line label="Tool calls">{tools.length}</Line>
        </Group>
        <Group title="Evaluation">
          <Reading name="groundingAvg" value={detail.eval.groundedClaimRate} />
          <Reading
            name="avgUnsupportedClaimRate"
            value={judge.unsupportedClaimRate ?? detail.eval.unsupportedClaimRate}
          />
          <Reading name="answerRelevanceScore" value={judge.answerRelevanceScore} />
          <Reading name="completenessScore" value={judge.completenessScore} />
          <Line label="Low evidence">
            {calibration ? <PassMark passed={calibration.pass} /> : <Measured value={null} format={String} />}
          </Line>
        </Group>
      </div>
      {calibration?.rationale && (
        <p className="mt-2 text-muted text-xs">The judge, on low evidence: {calibration.rationale}</p>
      )}
      {tools.length > 0 && <FoldedValue value={tools} />}
    </Card>
  );
}

function Group({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div className="min-w-0">
      <h3 className="mb-1 font-medium">{title}</h3>
      <dl>{children}</dl>
    </div>
  );
}

function Line({ label, children }: { label: string; children: ReactNode }) {
  return (
    <div className="flex h-6 items-center justify-between gap-2">
      <dt className="truncate text-muted">{label}</dt>
      <dd className="shrink-0 font-medium tabular-nums">{children}</dd>
    </div>
  );
}

function Reading({ name, value }: { name: MeasureName; value: number | null }) {
  return (
    <Line label={MEASURES[name].label}>
      <Measured value={value} format={MEASURES[name].format} />
    </Line>
  );
}
