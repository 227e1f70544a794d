import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { SpanDetail, SpanRow, TraceAddress } from "../backend/shapes.ts";
import { OWN_PROJECT, spanQuery } from "../backend/trace-queries.ts";
import { StatusBadge } from "../traces/status-badge.tsx";
import { CopyButton } from "../ui/copy.tsx";
import { Fact } from "../ui/facts.tsx";
import { Pending } from "../ui/states.tsx";
import { SPAN_TYPES, SpanIcon } from "../waterfall/span-look.tsx";
import { duration } from "../wording/measures.ts";
import { Documents } from "./documents.tsx";
import { FoldedValue } from "./folded-value.tsx";
import { asText, without } from "./loose.ts";
import { SpanFacts } from "./span-facts.tsx";
import { ContentSection, ErrorSection, Hidden, INPUTS, OUTPUTS, SpanSection } from "./span-section.tsx";

interface Props {
  address: TraceAddress;
  span: SpanRow;
  traceStart: number;
  action?: ReactNode;
}

export function SpanPanel({ address, span, traceStart, action }: Props) {
  const query = useQuery(spanQuery(address, span.spanId));
  return (
    <>
      <div className="flex h-[3.0625rem] shrink-0 items-center gap-2 border-b px-4">
        <SpanIcon type={span.type} />
        <h2 title={span.name} className="truncate font-semibold text-base">
          {span.name || "Unnamed"}
        </h2>
        <span className="flex-1 whitespace-nowrap text-muted text-xs">{SPAN_TYPES[span.type].label}</span>
        <StatusBadge status={span.status} />
        {action}
      </div>
      <div className="relative min-h-0 flex-1 space-y-3 overflow-y-auto p-4">
        <SpanFacts span={span}>
          <Fact label="Start">+{duration(span.startTime - traceStart)}</Fact>
        </SpanFacts>
        {query.data ? (
          <Details detail={query.data} figures={span.figures} isOwn={address.projectId === OWN_PROJECT} />
        ) : (
          <Pending query={query} className="pt-3" />
        )}
      </div>
    </>
  );
}

function Details({ detail, figures, isOwn }: Pick<SpanRow, "figures"> & { detail: SpanDetail; isOwn: boolean }) {
  const { attributes, hidden, spanId } = detail;
  const { documents } = attributes;
  const sections = (names: string[]) => names.map((name) => <ContentSection key={name} name={name} span={detail} />);
  // A figure is among the facts above, unless it says something else, as a model that another answered for does.
  const stated = Object.entries(figures).flatMap(([key, value]) =>
    attributes[key] === value && key !== "replayed" ? key : [],
  );
  const others = Object.entries(
    without({ ...hidden, ...attributes, spanId }, ...INPUTS, ...OUTPUTS, ...stated, "documents"),
  ).filter(([key]) => !key.startsWith("replay.") && !(key === "error" && hidden.error));
  const copied = asText(without(Object.fromEntries(others), ...Object.keys(hidden)));
  return (
    <>
      <ErrorSection span={detail} />
      {sections(INPUTS)}
      {Array.isArray(documents) ? <Documents documents={documents} isOwn={isOwn} /> : sections(["documents"])}
      {sections(OUTPUTS)}
      <SpanSection title="Attributes" action={<CopyButton label="Copy attributes" text={copied} />}>
        <dl className="divide-y border-t text-xs">
          {others.map(([key, value]) => (
            <div key={key} className="grid grid-cols-[2fr_3fr] items-baseline gap-3 py-1">
              <dt className="wrap-anywhere text-muted">{key}</dt>
              <dd className="min-w-0 font-mono">
                {Object.hasOwn(hidden, key) ? <Hidden visibility={value} /> : <FoldedValue value={value} />}
              </dd>
            </div>
          ))}
        </dl>
      </SpanSection>
    </>
  );
}
