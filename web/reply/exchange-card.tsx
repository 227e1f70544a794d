import { ThumbsDown, ThumbsUp } from "lucide-react";
import { Claims } from "../chat/claims.tsx";
import { Disagreements } from "../chat/disagreements.tsx";
import { Card } from "../observability/cards.tsx";
import { DegradedNotice } from "../search/degraded-notice.tsx";
import { BOX, Hidden } from "../span/span-section.tsx";
import { Notice } from "../ui/notice.tsx";
import { localTime } from "../wording/dates.ts";
import { countOf } from "../wording/quantities.ts";
import type { ReplyDetail } from "./queries.ts";

export function ExchangeCard({ detail }: { detail: ReplyDetail }) {
  return (
    <Card title="Question and answer">
      <Exchange detail={detail} />
    </Card>
  );
}

export function Exchange({ detail }: { detail: ReplyDetail }) {
  const { asked, question, filter, sight, isErased, feedback } = detail;
  return (
    <div className="space-y-3">
      {isErased ? (
        <Notice>Its text is gone: the conversation was deleted, or it has passed the retention limit.</Notice>
      ) : (
        <>
          <div className={BOX}>
            <p dir="auto" className="whitespace-pre-wrap font-medium text-base">
              {asked ?? <Hidden visibility={sight.question} />}
            </p>
            {question && question !== asked && <p className="mt-1 text-muted">Searched as: {question}</p>}
            {filter && <FilterSummary {...filter} />}
          </div>
          <Answer detail={detail} />
        </>
      )}
      {feedback && <Feedback {...feedback} />}
    </div>
  );
}

function FilterSummary({ collectionIds, sourceIds, from, to }: NonNullable<ReplyDetail["filter"]>) {
  const limits = [
    collectionIds && countOf(collectionIds.length, "collection"),
    sourceIds && countOf(sourceIds.length, "document"),
    from && `from ${from}`,
    to && `until ${to}`,
  ].filter(Boolean);
  return limits.length > 0 && <p className="mt-1 text-muted">Filter: {limits.join(", ")}</p>;
}

function Answer({ detail: { reply, status, failure, sight } }: { detail: ReplyDetail }) {
  if (status === "aborted") return <Notice>It was stopped before the answer was complete.</Notice>;
  if (status === "error") return <Notice tone="danger">There was no answer. {failure}</Notice>;
  if (!reply) return <Hidden visibility={sight.answer} />;
  return (
    <>
      {reply.abstained ? <p className="text-base">{reply.answer}</p> : <Claims {...reply} />}
      <Disagreements reply={reply} />
      {reply.doubts?.map((doubt) => (
        <Notice key={doubt} tone="caution">
          {doubt}
        </Notice>
      ))}
      <DegradedNotice degraded={reply.degraded} />
    </>
  );
}

function Feedback({ rating, comment, at }: NonNullable<ReplyDetail["feedback"]>) {
  return (
    <div className="flex gap-2.5 border-t pt-3">
      {rating === "up" ? <ThumbsUp className="mt-0.5 text-good" /> : <ThumbsDown className="mt-0.5 text-danger" />}
      <div className="min-w-0">
        <p>
          <span className="font-medium">Rated {rating === "up" ? "helpful" : "not helpful"}</span>{" "}
          <span className="text-muted text-xs">{localTime(at)}</span>
        </p>
        <p dir="auto" className="whitespace-pre-wrap empty:hidden">
          {comment}
        </p>
      </div>
    </div>
  );
}
