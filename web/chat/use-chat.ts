import { useNavigate } from "@tanstack/react-router";
import { api } from "../backend/client.ts";
import { conversationQuery, conversationsQuery, queryClient } from "../backend/queries.ts";
import { readStream } from "../backend/read-stream.ts";
import type { ChatEvent, SearchFilter, Turn } from "../backend/shapes.ts";
import { useAsking } from "./use-asking.ts";

export function useChat(conversationId: string | undefined) {
  const navigate = useNavigate();
  const { asking, follow, stop } = useAsking(conversationId);

  const ask = (query: string, filter: SearchFilter) =>
    follow(query, async ({ signal, onProgress, isWatched }) => {
      const response = api.chat.$post({ json: { query, filter, conversationId } }, { init: { signal } });
      const turn = await readStream<Extract<ChatEvent, { type: "reply" }>>(response, onProgress);
      remember(turn.conversationId, turn, conversationId === undefined);
      if (!conversationId && isWatched())
        await navigate({ to: "/c/$id", params: { id: turn.conversationId }, search: true, replace: true });
    });

  return { asking, ask, stop };
}

function remember(id: string, turn: Turn, isFirst: boolean): void {
  queryClient.setQueryData(conversationQuery(id).queryKey, (known) => {
    if (isFirst) return { id, title: turn.question, graph: "", updatedAt: turn.createdAt, turns: [turn] };
    return known && { ...known, turns: [...known.turns.filter((other) => other.id !== turn.id), turn] };
  });
  void queryClient.invalidateQueries(conversationsQuery);
}
