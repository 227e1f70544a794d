import { useQuery } from "@tanstack/react-query";
import { useNavigate, useParams, useSearch } from "@tanstack/react-router";
import { Waypoints } from "lucide-react";
import { useEffect, useEffectEvent, useState } from "react";
import { isNotFound } from "../backend/client.ts";
import { statusQuery } from "../backend/queries.ts";
import type { SearchFilter, SessionTrace } from "../backend/shapes.ts";
import { useTabGraph } from "../backend/tab-graph.ts";
import { Composer } from "../chat/composer.tsx";
import { PendingTurn } from "../chat/pending-turn.tsx";
import { Rating } from "../chat/rating.tsx";
import { ReplyView } from "../chat/reply-view.tsx";
import { TurnFrame, Withdrawn } from "../chat/thread.tsx";
import { useComposer } from "../chat/use-composer.ts";
import { FilterBar } from "../filters/filter-bar.tsx";
import { DegradedNotice } from "../search/degraded-notice.tsx";
import { NoDocuments } from "../search/no-documents.tsx";
import { DeadEnd } from "../shell/fallback-pages.tsx";
import { focusMainInput } from "../shell/shortcuts.ts";
import { Notice } from "../ui/notice.tsx";
import { useTitle } from "../ui/page.tsx";
import { ErrorState, Skeleton } from "../ui/states.tsx";
import { WithSourcePanel } from "../viewer/with-source-panel.tsx";
import { tracesQuery } from "./queries.ts";
import { SessionBar } from "./session-bar.tsx";
import { Start } from "./start.tsx";
import { useSession } from "./use-session.ts";
import { Workbench } from "./workbench.tsx";

export function StudioPage() {
  const { sessionId } = useParams({ strict: false });
  const { q, question: traceId } = useSearch({ from: "/app/studio" });
  const navigate = useNavigate();
  const { data: session, error, refetch } = useQuery({ ...tracesQuery(sessionId ?? ""), enabled: Boolean(sessionId) });
  const traces = session?.traces;
  const graph = useTabGraph();
  const status = useQuery(statusQuery).data;
  const { asking, ask, stop } = useSession(sessionId);
  const [filter, setFilter] = useState<SearchFilter>({});
  const composing = useComposer({ asking, ask, stop }, filter);
  const open = asking ? undefined : (traces?.find(({ id }) => id === traceId) ?? traces?.at(-1));
  useTitle(open ? `${open.query} · Studio` : "Studio");

  // The question leaves the address, so that a reload or going back does not ask it again.
  const askFromLink = useEffectEvent((question: string) => {
    void navigate({ to: ".", search: {}, replace: true });
    if (question) void ask(question, {});
  });
  useEffect(() => {
    if (q === undefined) return;
    const timer = setTimeout(() => askFromLink(q.trim()));
    return () => clearTimeout(timer);
  }, [q]);

  const isBlank = !sessionId && !asking;
  // biome-ignore lint/correctness/useExhaustiveDependencies: the field moves, and is a new element, when this changes
  useEffect(() => {
    // On a touch screen, focus would cover the page with a keyboard that nobody asked for.
    if (matchMedia("(pointer: fine)").matches) focusMainInput();
  }, [isBlank]);

  if (isNotFound(error)) {
    return (
      <DeadEnd icon={Waypoints} title="Session not found">
        It has been deleted, or it belongs to someone else.
      </DeadEnd>
    );
  }
  if (error && !traces) return <ErrorState error={error} onRetry={refetch} />;
  if (isBlank && status?.passages === 0) return <NoDocuments />;

  const composer = (
    <Composer
      placeholder={isBlank ? "Ask a question…" : "Ask another question…"}
      className={isBlank ? undefined : "max-w-none pt-1 md:px-3 md:pb-3"}
      {...composing}
    >
      <FilterBar filter={filter} onChange={setFilter} />
    </Composer>
  );
  if (isBlank) return <Start composer={composer} onAsk={(question) => ask(question, filter)} />;

  const isInThisGraph = !sessionId || (session !== undefined && session.graph === graph);
  return (
    <WithSourcePanel overlaps>
      <Workbench
        question={asking?.question ?? open?.query ?? ""}
        search={asking?.search ?? open?.search ?? undefined}
        answer={asking ?? open?.reply ?? undefined}
        isSearching={asking ? !asking.error : !traces}
        isInThisGraph={isInThisGraph}
        bar={<SessionBar sessionId={sessionId} traces={traces ?? []} open={open} onLeave={stop} />}
        composer={composer}
      >
        {session && !isInThisGraph && (
          <Notice>This session belongs to the graph “{session.graph}”. Switch to it to explore its entities.</Notice>
        )}
        {asking && (
          <PendingTurn asking={asking} onRetry={() => ask(asking.question, filter)} onEdit={composing.onStop} />
        )}
        {open && <StoredTurn trace={open} />}
        {!asking && !traces && <Skeleton />}
      </Workbench>
    </WithSourcePanel>
  );
}

function StoredTurn({ trace: { query, search, reply, feedback } }: { trace: SessionTrace }) {
  return (
    <TurnFrame question={query}>
      {!search && <Withdrawn />}
      {reply && (
        <ReplyView
          reply={reply}
          rating={
            reply.id && <Rating key={reply.id} replyId={reply.id} feedback={feedback} queryKey={["studio", "traces"]} />
          }
        />
      )}
      {search && !reply && (
        <>
          <Notice>This was a search, which asked for no answer.</Notice>
          <DegradedNotice degraded={search.degraded} />
        </>
      )}
    </TurnFrame>
  );
}
