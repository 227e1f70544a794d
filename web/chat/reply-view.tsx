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
import { doubtAbout } from "./doubt-mark.tsx";
import { TrustBadge } from "./trust-badge.tsx";

interface Props {
  reply: Reply;
  /** Stands beside the link to the trace. */
  link?: ReactNode;
  /** For the reply's own asker. */
  rating?: ReactNode;
}

export function ReplyView(props: Props) {
  return (
    <OfferedBy value={props.reply.traceId}>
      {props.reply.abstained ? <Abstention {...props} /> : <Answer {...props} />}
    </OfferedBy>
  );
}

function Answer({ reply, link, rating }: Props) {
  const { claims, citations, trust, doubts, model, repairs, degraded } = reply;
  return (
    <>
      <Claims claims={claims} citations={citations} />
      <Disagreements reply={reply} />
      <div className="space-y-1">
        <div className="flex items-center">
          {trust && <TrustBadge trust={trust} doubts={doubts} />}
          <div className="ms-auto flex">
            {rating}
            <CopyButton label="Copy answer" text={plainTextOf(reply)} />
          </div>
        </div>
        <p className="flex flex-wrap items-center gap-x-2.5 text-muted text-xs">
          {model ? `Written by ${model}` : "Quoted from your documents"}
          {repairs.repaired > 0 && ` · ${countOf(repairs.repaired, "citation")} corrected`}
          {link}
          <AdminLinks reply={reply} />
        </p>
      </div>
      {repairs.dropped > 0 && (
        <Notice tone="caution">
          Left out: {countOf(repairs.dropped, "sentence")} that the model wrote and no source supports.
        </Notice>
      )}
      <DegradedNotice degraded={degraded} />
      <CitedSources citations={citations} />
    </>
  );
}

function Abstention({ reply, link, rating }: Props) {
  const { answer, nearest, degraded } = reply;
  return (
    <>
      <div className="flex gap-3 rounded-xl border bg-sunken p-4">
        <SearchX className="mt-1 text-muted" />
        <div className="min-w-0 flex-1">
          <p className="font-medium text-base">{answer}</p>
          <p className="mt-0.5 text-muted">Try other words or wider filters, or add the document that covers it.</p>
          <div className="flex flex-wrap items-center gap-x-2.5">
            {link}
            <AdminLinks reply={reply} />
            <div className="ms-auto flex">{rating}</div>
          </div>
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

const LINK = "inline-block py-1 text-muted text-xs underline underline-offset-2 hover:text-ink";

/** A reply that is older than tracing has no trace, and one that is older than scoring has no id. */
function AdminLinks({ reply: { id, traceId } }: { reply: Reply }) {
  if (useMe().role !== "admin") return null;
  return (
    <>
      {traceId && (
        <Link to="/traces/$projectId/$traceId" params={{ projectId: OWN_PROJECT, traceId }} className={LINK}>
          View trace
        </Link>
      )}
      {id && (
        <Link to="/admin/reply/$id" params={{ id }} className={LINK}>
          View scores
        </Link>
      )}
    </>
  );
}

/** With its sources, so that whoever it is pasted to can check it too. */
function plainTextOf({ claims, citations, disagreements = [] }: Reply): string {
  const before = { paragraph: "\n\n", item: "\n- ", continues: " " };
  const answer = claims.map((one) => {
    const doubt = doubtAbout(one) ? ` (${one.label})` : "";
    return `${before[one.layout]}${one.claim} ${one.citations.map((at) => `[${at + 1}]`).join("")}${doubt}`;
  });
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
