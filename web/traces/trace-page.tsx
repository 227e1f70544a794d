import { useQuery } from "@tanstack/react-query";
import { useNavigate, useParams, useSearch } from "@tanstack/react-router";
import { X } from "lucide-react";
import { useMemo, useState } from "react";
import type { Trace, TraceAddress } from "../backend/shapes.ts";
import { traceQuery } from "../backend/trace-queries.ts";
import { Trail } from "../projects/trail.tsx";
import { useDraft } from "../shell/use-draft.ts";
import { SpanPanel } from "../span/span-panel.tsx";
import { IconButton } from "../ui/button.tsx";
import { Sheet } from "../ui/dialog.tsx";
import { useTitle } from "../ui/page.tsx";
import { Pending } from "../ui/states.tsx";
import { useMediaQuery } from "../ui/use-media-query.ts";
import { outlineOf } from "../waterfall/outline.ts";
import { Waterfall } from "../waterfall/waterfall.tsx";
import { TraceHeader } from "./trace-header.tsx";

export function TracePage() {
  const address = useParams({ from: "/app/traces/$projectId/$traceId" });
  const query = useQuery(traceQuery(address));
  const trace = query.data;
  useTitle(trace?.name ?? "Trace");
  return (
    <div className="relative flex min-h-0 flex-1 flex-col overflow-y-auto">
      <div className="px-4 pt-3">
        <Trail projectId={address.projectId} />
      </div>
      {trace ? (
        <>
          <TraceHeader {...{ address, trace }} />
          <Spans key={trace.traceId} {...{ address, trace }} />
        </>
      ) : (
        <Pending query={query} className="p-4" />
      )}
    </div>
  );
}

function Spans({ address, trace }: { address: TraceAddress; trace: Trace }) {
  const { span: addressed = "" } = useSearch({ from: "/app/traces/$projectId/$traceId" });
  const navigate = useNavigate({ from: "/traces/$projectId/$traceId" });
  const save = (span: string) => navigate({ search: { span }, replace: true, resetScroll: false });
  const [selectedId, select] = useDraft(addressed, save);
  const hasRoom = useMediaQuery("(min-width: 68rem)");
  const [isSheetOpen, setSheetOpen] = useState(addressed !== "");

  const nodes = useMemo(() => outlineOf(trace.spans), [trace.spans]);
  const nodeOf = (spanId: string) => nodes.find(({ span }) => span.spanId === spanId) ?? nodes[0];
  // The panel follows the address, so that holding an arrow key does not fetch every span on the way.
  const [selected, shown] = [nodeOf(selectedId), nodeOf(addressed)];
  if (!selected || !shown) return null;

  function open(spanId: string) {
    select(spanId);
    void save(spanId).then(() => setSheetOpen(true));
  }
  const panel = { address, span: shown.span, traceStart: trace.startTime };
  const close = (
    <IconButton label="Close span" onClick={() => setSheetOpen(false)}>
      <X />
    </IconButton>
  );
  return (
    <div className="flex min-h-[max(24rem,60dvh)] flex-1 basis-0 border-t">
      <Waterfall {...{ trace, nodes, selected }} onMove={select} onOpen={open} />
      {hasRoom && (
        <section aria-label="Span" className="flex w-[42%] max-w-3xl shrink-0 flex-col border-l">
          <SpanPanel key={shown.span.spanId} {...panel} />
        </section>
      )}
      {!hasRoom && isSheetOpen && (
        <Sheet
          title="Span"
          className="inset-x-0 top-8 bottom-0 rounded-t-2xl border-t"
          onClose={() => setSheetOpen(false)}
        >
          <SpanPanel {...panel} action={close} />
        </Sheet>
      )}
    </div>
  );
}
