import { Link } from "@tanstack/react-router";
import { OWN_PROJECT } from "../backend/trace-queries.ts";
import { Card } from "../observability/cards.tsx";
import { Meter } from "../scores/marks.tsx";
import { Reading, Readings } from "../scores/readings.tsx";
import { FoldedValue } from "../span/folded-value.tsx";
import { BOX } from "../span/span-section.tsx";
import { SPAN_TYPES, SpanIcon } from "../waterfall/span-look.tsx";
import { duration } from "../wording/measures.ts";
import type { ReplyDetail } from "./queries.ts";

export function SpansCard({ spans, traceId }: Pick<ReplyDetail, "spans" | "traceId">) {
  if (spans.length === 0) {
    return (
      <Card title="Spans">
        <p className="text-muted">Its trace is no longer stored.</p>
      </Card>
    );
  }
  const trace = { to: "/traces/$projectId/$traceId", params: { projectId: OWN_PROJECT, traceId } } as const;
  const longest = Math.max(...spans.map((span) => span.durationMs));
  const link = (
    <Link {...trace} className="font-medium text-accent hover:underline">
      View trace
    </Link>
  );
  return (
    <Card title="Spans" aside={link}>
      <ul className="-mx-2">
        {spans.map(({ spanId, name, kind, depth, durationMs }) => (
          <li key={spanId}>
            <Link
              {...trace}
              search={{ span: spanId }}
              title={`${SPAN_TYPES[kind].label}: ${name}`}
              className="grid h-7 grid-cols-[minmax(0,1fr)_3.5rem_3.5rem] items-center gap-2 rounded-lg px-2 hover:bg-hover"
            >
              <span className="flex items-center gap-1.5" style={{ paddingLeft: `${Math.min(depth, 5) * 0.625}rem` }}>
                <SpanIcon type={kind} />
                <span className="truncate">{name}</span>
              </span>
              <Meter share={durationMs / (longest || 1)} colour={`bg-current ${SPAN_TYPES[kind].colour}`} />
              <span className="text-right text-muted text-xs tabular-nums">{duration(durationMs)}</span>
            </Link>
          </li>
        ))}
      </ul>
    </Card>
  );
}

export function ToolsCard({ tools }: Pick<ReplyDetail, "tools">) {
  return (
    <Card title="Tools">
      <div className="space-y-4">
        {tools.length === 0 && <p className="text-muted">This reply called no tool.</p>}
        {[...tools.entries()].map(([at, call]) => (
          <div key={at} className="space-y-2">
            <h3 className="font-medium">{call.name}</h3>
            <Readings>
              <Reading label="Status">{call.status}</Reading>
              <Reading label="Latency">{duration(call.latencyMs)}</Reading>
              <Reading label="Retries">{call.retryCount}</Reading>
              <Reading label="Idempotency key">{call.idempotencyKey ?? "None"}</Reading>
              <Reading label="Duplicate action">{call.duplicateActionDetected ? "Yes" : "No"}</Reading>
            </Readings>
            <div className={BOX}>
              <FoldedValue value={{ params: call.params, response: call.response }} />
            </div>
          </div>
        ))}
      </div>
    </Card>
  );
}
