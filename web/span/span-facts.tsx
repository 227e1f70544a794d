import type { ReactNode } from "react";
import type { SpanRow } from "../backend/shapes.ts";
import { TokenFact } from "../traces/token-fact.tsx";
import { Fact, Facts } from "../ui/facts.tsx";
import { duration, spanCost } from "../wording/measures.ts";

export function SpanFacts({ span, children }: { span: SpanRow; children?: ReactNode }) {
  const { model, timeToFirstTokenMs } = span.figures;
  return (
    <Facts>
      {children}
      <Fact label="Duration">{duration(span.durationMs)}</Fact>
      <Fact label="First token">{timeToFirstTokenMs !== undefined && duration(timeToFirstTokenMs)}</Fact>
      <Fact label="Cost">{spanCost(span)}</Fact>
      <Fact label="Model">{model}</Fact>
      <TokenFact usage={span.figures} />
    </Facts>
  );
}
