import { useQuery } from "@tanstack/react-query";
import { useParams } from "@tanstack/react-router";
import { MessageSquareOff } from "lucide-react";
import { useEffect, useState } from "react";
import { isNotFound } from "../backend/client.ts";
import { conversationQuery, statusQuery } from "../backend/queries.ts";
import type { SearchFilter } from "../backend/shapes.ts";
import { DemoStart } from "../demo/demo-start.tsx";
import { useDemo } from "../demo/use-demo.ts";
import { FilterBar } from "../filters/filter-bar.tsx";
import { NoDocuments } from "../search/no-documents.tsx";
import { DeadEnd } from "../shell/fallback-pages.tsx";
import { focusMainInput } from "../shell/shortcuts.ts";
import { useTitle } from "../ui/page.tsx";
import { ErrorState, Skeleton } from "../ui/states.tsx";
import { WithSourcePanel } from "../viewer/with-source-panel.tsx";
import { Composer } from "./composer.tsx";
import { PendingTurn } from "./pending-turn.tsx";
import { Thread } from "./thread.tsx";
import { useChat } from "./use-chat.ts";
import { useComposer } from "./use-composer.ts";
import { RecentSources, Welcome } from "./welcome.tsx";

export function ChatPage() {
  const { id } = useParams({ strict: false });
  const { data, error, refetch } = useQuery({ ...conversationQuery(id ?? ""), enabled: id !== undefined });
  const status = useQuery(statusQuery).data;
  const demo = useDemo();
  const { asking, ask, stop } = useChat(id);
  const [filter, setFilter] = useState<SearchFilter>({});
  const composing = useComposer({ asking, ask, stop }, filter);
  useTitle(id ? data?.title : "New chat");
  useEffect(() => {
    // On a touch screen, focus would cover the page with a keyboard that nobody asked for.
    if (!id && matchMedia("(pointer: fine)").matches) focusMainInput();
  }, [id]);

  if (isNotFound(error)) {
    return (
      <DeadEnd icon={MessageSquareOff} title="Conversation not found">
        It has been deleted, or it belongs to someone else.
      </DeadEnd>
    );
  }
  if (error && !data) return <ErrorState error={error} onRetry={refetch} />;
  const isBlank = !id && !asking;
  if (isBlank && status?.passages === 0) return <NoDocuments />;

  return (
    <WithSourcePanel>
      {isBlank ? (
        <Welcome />
      ) : (
        <Thread key={id} title={data?.title ?? "New chat"} turns={data?.turns ?? []} isAsking={asking !== undefined}>
          {id && !data && <Skeleton />}
          {asking && (
            <PendingTurn asking={asking} onRetry={() => ask(asking.question, filter)} onEdit={composing.onStop} />
          )}
        </Thread>
      )}
      <Composer placeholder={isBlank ? "Ask a question…" : "Ask a follow-up…"} {...composing}>
        <FilterBar filter={filter} onChange={setFilter} />
      </Composer>
      {isBlank &&
        (demo ? (
          <DemoStart questions={demo.questions} onAsk={(question) => ask(question, filter)} />
        ) : (
          <RecentSources />
        ))}
    </WithSourcePanel>
  );
}
