import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import type { Reply } from "../backend/shapes.ts";
import { OWN_PROJECT } from "../backend/trace-queries.ts";
import { TrustBadge } from "../chat/trust-badge.tsx";
import { Card } from "../observability/cards.tsx";
import { FoldedValue } from "../span/folded-value.tsx";
import { BOX, Hidden } from "../span/span-section.tsx";
import { Badge } from "../ui/notice.tsx";

export type SideSource = { isCited: boolean; isInBoth: boolean } & (
  | { sourceId: string; title: string }
  | { hidden: string }
);

export interface Side {
  traceId: string;
  trust: Reply["trust"];
  /** Null unless `visibility` is "shown". */
  answer: string | null;
  visibility: string;
  sources: SideSource[];
}

interface Props {
  title: string;
  badge?: ReactNode;
  side: Side;
  /** What differs from this is marked. */
  otherAnswer?: string | null;
  /** What to call a source that the other side lacks. */
  ownSource: "New" | "Gone";
}

/** One of two answers to the same question, with the sources that were retrieved for it. */
export function SideCard({ title, badge, side, otherAnswer, ownSource }: Props) {
  const { traceId, trust, answer, visibility, sources } = side;
  const badges = (
    <>
      {trust && <TrustBadge trust={trust} />}
      {badge}
    </>
  );
  return (
    <Card title={title} aside={badges}>
      <div className={BOX}>
        {answer === null ? (
          <Hidden visibility={visibility} />
        ) : (
          <FoldedValue value={answer} other={otherAnswer ?? undefined} />
        )}
      </div>
      <div className="mt-3 flex justify-between gap-3 font-medium text-xs">
        <h3 className="text-muted">{sources.length > 0 && "Retrieved sources"}</h3>
        <Link
          to="/traces/$projectId/$traceId"
          params={{ projectId: OWN_PROJECT, traceId }}
          className="text-accent hover:underline"
        >
          View trace
        </Link>
      </div>
      <ol className="divide-y">
        {[...sources.entries()].map(([at, source]) => (
          <li key={at} className="flex h-9 items-center gap-2">
            <span className="w-4 shrink-0 text-muted tabular-nums">{at + 1}</span>
            <span className="min-w-0 flex-1 truncate">
              {"hidden" in source ? (
                <Hidden visibility={source.hidden} />
              ) : (
                <Link to="/sources/$id" params={{ id: source.sourceId }} className="hover:underline">
                  {source.title}
                </Link>
              )}
            </span>
            {!source.isInBoth && <Badge tone="caution">{ownSource}</Badge>}
            {source.isCited && <Badge tone="info">Cited</Badge>}
          </li>
        ))}
      </ol>
    </Card>
  );
}
