import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { SpanDetail, SpanPair, SpanRow } from "../backend/shapes.ts";
import { OWN_PROJECT, spanQuery } from "../backend/trace-queries.ts";
import { Documents } from "../span/documents.tsx";
import { SpanFacts } from "../span/span-facts.tsx";
import { ContentSection, ErrorSection, has, INPUTS, OUTPUTS } from "../span/span-section.tsx";
import { StatusBadge } from "../traces/status-badge.tsx";
import { Pending } from "../ui/states.tsx";
import { Side } from "./run-summary.tsx";

interface Props {
  projectId: string;
  leftId: string;
  rightId: string;
  pair: SpanPair;
}

function useSpan(projectId: string, traceId: string, span: SpanRow | null) {
  return useQuery({ ...spanQuery({ projectId, traceId }, span?.spanId ?? ""), enabled: span !== null });
}

export function PairDetails({ projectId, leftId, rightId, pair }: Props) {
  const left = useSpan(projectId, leftId, pair.left);
  const right = useSpan(projectId, rightId, pair.right);
  const waiting = [left, right].find(({ isEnabled, data }) => isEnabled && !data);

  function contentOf(name: string, span: SpanDetail | undefined, other: SpanDetail | undefined) {
    if (!span) return null;
    const value = span.attributes[name];
    if (name === "documents" && Array.isArray(value))
      return <Documents documents={value} isOwn={projectId === OWN_PROJECT} />;
    return <ContentSection {...{ name, span, other }} />;
  }

  return (
    <section
      aria-label="Both spans"
      className="@container relative shrink-0 md:min-h-64 md:flex-1 md:basis-0 md:overflow-y-auto md:[scrollbar-gutter:stable]"
    >
      <Beside left={<Heading side="A" span={pair.left} />} right={<Heading side="B" span={pair.right} />} />
      {waiting ? (
        <Pending query={waiting} className="p-4" />
      ) : (
        <div className="pb-4">
          <Beside
            isLabelled
            left={left.data?.error && <ErrorSection span={left.data} />}
            right={right.data?.error && <ErrorSection span={right.data} />}
          />
          {[...INPUTS, "documents", ...OUTPUTS].map((name) => (
            <Beside
              key={name}
              isLabelled
              left={has(left.data, name) && contentOf(name, left.data, right.data)}
              right={has(right.data, name) && contentOf(name, right.data, left.data)}
            />
          ))}
        </div>
      )}
    </section>
  );
}

function Heading({ side, span }: { side: string; span: SpanRow | null }) {
  return (
    <div className="space-y-2 pt-2">
      <div className="flex h-6 items-center gap-2">
        <Side side={side} />
        <h2 className={`truncate ${span ? "font-semibold" : "text-muted"}`}>
          {span?.name ?? "This run has no such span"}
        </h2>
        {span && <StatusBadge status={span.status} />}
      </div>
      {span && <SpanFacts span={span} />}
    </div>
  );
}

/** Without room for two columns, one goes below the other, and `isLabelled` says which is which. */
function Beside({ left, right, isLabelled }: { left: ReactNode; right: ReactNode; isLabelled?: boolean }) {
  if (!left && !right) return null;
  return (
    <div className="grid @xl:grid-cols-2 grid-cols-1">
      {Object.entries({ A: left, B: right }).map(([side, content]) => (
        <div key={side} className="flex gap-2 px-4 pt-2">
          {isLabelled && content && (
            <div className="@xl:sr-only pt-1.5">
              <Side side={side} />
            </div>
          )}
          <div className="min-w-0 flex-1">{content}</div>
        </div>
      ))}
    </div>
  );
}
