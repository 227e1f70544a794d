import { useQuery } from "@tanstack/react-query";
import type { Entity } from "../backend/shapes.ts";
import { CitedSources } from "../chat/cited-sources.tsx";
import { DegradedNotice } from "../search/degraded-notice.tsx";
import { Button } from "../ui/button.tsx";
import { Notice } from "../ui/notice.tsx";
import { Skeleton } from "../ui/states.tsx";
import { summaryQuery } from "./queries.ts";

export function EntitySummary({ entity: { id, label, type } }: { entity: Entity }) {
  const { data, error, refetch } = useQuery(summaryQuery(id));
  const retry = (
    <Button size="small" onClick={() => refetch()}>
      Try again
    </Button>
  );
  return (
    <div aria-live="polite" className="space-y-2.5 p-1.5">
      <p className="flex items-baseline justify-between gap-3">
        <span className="min-w-0 font-semibold">{label}</span>
        {type !== "Other" && <span className="text-muted text-xs">{type}</span>}
      </p>
      {error && (
        <Notice tone="danger" action={retry}>
          {error.message}
        </Notice>
      )}
      {!data && !error && <Skeleton lines={3} />}
      {data && (
        <>
          <p dir="auto">{data.summary}</p>
          <DegradedNotice degraded={data.degraded} />
          <CitedSources citations={data.citations} />
          <p className="text-muted text-xs">{data.model ? `Written by ${data.model}` : "Quoted from your documents"}</p>
        </>
      )}
    </div>
  );
}
