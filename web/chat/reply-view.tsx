import { Link } from "@tanstack/react-router";
import { SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { useMe } from "../backend/queries.ts";
import type { Reply } from "../backend/shapes.ts";
import { OWN_PROJECT } from "../backend/trace-queries.ts";
import { DegradedNotice } from "../search/degraded-notice.tsx";
import { ResultList } from "../search/result-list.tsx";
import { CopyButton } from "../ui/copy.tsx";
import { Notice } from "../ui/notice.tsx";
import { OfferedBy } from "../viewer/passage-link.tsx";
import { documentDate } from "../wording/dates.ts";
import { countOf } from "../wording/quantities.ts";
import { CitedSources } from "./cited-sources.tsx";
import { Claims } from "./claims.tsx";
import { Disagreements } from "./disagreements.tsx";
import { TrustBadge } from "./trust-badge.tsx";

interface Props {
  reply: Reply;
  /** Stands beside the link to the trace. */
  link?: ReactNode;
}

export function ReplyView({ reply, link }: Props) {
  return (
    <OfferedBy value={reply.traceId}>
      {reply.abstained ? <Abstention reply={reply} link={link} /> : <Answer reply={reply} link={link} />}
    </OfferedBy>
  );
}

function Answer({ reply, link }: Props) {
  const { claims, citations, trust, model, repairs, degraded } = reply;
  return (
    <>
      <Claims claims={claims} citations={citations} />
      <Disagreements reply={reply} />
      <div className="flex items-center gap-2.5">
        {trust && <TrustBadge trust={trust} />}
        <p className="flex min-w-0 flex-1 flex-wrap items-center gap-x-2.5 text-muted text-xs">
          {model ? `Written by ${model}` : "Quoted from your documents"}
          {repairs.repaired > 0 && ` · ${countOf(repairs.repaired, "citation")} corrected`}
          {link}
          <TraceLink traceId={reply.traceId} />
        </p>

        <CopyButton label="Copy answer" text={plainTextOf(reply)} />
      </div>
      {trust === "warning" && (
        <Notice tone="caution">
          {repairs.dropped > 0
            ? `Left out: ${countOf(repairs.dropped, "sentence")} that the model wrote and no source supports.`
            : "Something in this answer, such as a figure, is not in the passage it cites."}
        </Notice>
      )}
      <DegradedNotice degraded={degraded} />
      <CitedSources citations={citations} />
    </>
  );
}

function Abstention({ reply: { answer, nearest, degraded, traceId }, link }: Props) {
  return (
    <>
      <div className="flex gap-3 rounded-xl border bg-sunken p-4">
        <SearchX className="mt-1 text-muted" />
        <div>
          <p className="font-medium text-base">{answer}</p>
          <p className="mt-0.5 text-muted">Try other words or wider filters, or add the document that covers it.</p>
          <p className="flex gap-2.5">
            {link}
            <TraceLink traceId={traceId} />
          </p>
        </div>
      </div>
      <DegradedNotice degraded={degraded} />
      {nearest.length > 0 && (
        <div>
          <h3 className="mb-1 font-medium text-muted text-xs">Closest passages</h3>
          <ResultList label="Closest passages" results={nearest} />
        </div>
      )}
    </>
  );
}

function TraceLink({ traceId }: { traceId: string }) {
  // A reply that is older than tracing has none.
  if (useMe().role !== "admin" || !traceId) return null;
  return (
    <Link
      to="/traces/$projectId/$traceId"
      params={{ projectId: OWN_PROJECT, traceId }}
      className="inline-block py-1 text-muted text-xs underline underline-offset-2 hover:text-ink"
    >
      View trace
    </Link>
  );
}

/** With its sources, so that whoever it is pasted to can check it too. */
function plainTextOf({ claims, citations, disagreements = [] }: Reply): string {
  const before = { paragraph: "\n\n", item: "\n- ", continues: " " };
  const answer = claims.map(
    ({ claim, layout, citations }) => `${before[layout]}${claim} ${citations.map((at) => `[${at + 1}]`).join("")}`,
  );
  const disputes = disagreements.map(
    ({ sides }) =>
      `\n\nSources disagree: ${sides.map(({ says, citation }) => `"${says}" [${citation + 1}]`).join(", but ")}.`,
  );
  const sources = citations.map(({ title, date, sourceId, sourceVersionId, charStart, charEnd }, at) => {
    const link = `${location.origin}/sources/${sourceId}?version=${sourceVersionId}&start=${charStart}&end=${charEnd}`;
    return `[${at + 1}] ${title}, ${documentDate(date)}: ${link}`;
  });
  return `${answer.join("").trim()}${disputes.join("")}\n\n${sources.join("\n")}`;
}
