import { memo, type ReactNode } from "react";
import type { SpanPair, SpanRow } from "../backend/shapes.ts";
import { Badge } from "../ui/notice.tsx";
import { indentOf, SpanName } from "../waterfall/span-look.tsx";
import { duration, spanCost, tokens } from "../wording/measures.ts";

export function differencesOf({ left, right, differences }: SpanPair): string[] {
  return left && right ? differences : [left ? "only in A" : "only in B"];
}

export const PairRow = memo(function PairRow({ pair }: { pair: SpanPair }) {
  const differences = differencesOf(pair).join(", ");
  const badge = differences && (
    <Badge tone="caution" className="@max-3xl:sr-only h-5 whitespace-nowrap px-2">
      {differences}
    </Badge>
  );
  return (
    <div
      className={`grid h-full grid-cols-2 divide-x text-[0.8125rem] ${differences ? "shadow-[inset_3px_0_var(--color-amber)]" : ""}`}
    >
      <Half span={pair.left}>{!pair.right && badge}</Half>
      <Half span={pair.right}>{badge}</Half>
    </div>
  );
});

function Half({ span, children }: { span: SpanRow | null; children: ReactNode }) {
  if (!span)
    return <div className="bg-[repeating-linear-gradient(135deg,var(--color-line)_0_1px,transparent_1px_7px)]" />;
  const tokenCount = tokens(span.figures);
  return (
    <div className="flex items-center whitespace-nowrap @2xl:px-4 px-2">
      <div className="flex min-w-0 flex-1 items-center gap-1.5 overflow-hidden" style={{ paddingLeft: indentOf(span) }}>
        <SpanName span={span} />
        {children}
      </div>
      <div className="flex text-right text-muted text-xs tabular-nums">
        <span className="@max-3xl:hidden w-18">{tokenCount && `${tokenCount} tok`}</span>
        <span className="@max-3xl:hidden w-22">{spanCost(span)}</span>
        <span className="w-14 @3xl:w-16">{duration(span.durationMs)}</span>
      </div>
    </div>
  );
}
