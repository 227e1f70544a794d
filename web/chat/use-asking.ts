import { useNavigate } from "@tanstack/react-router";
import { useEffect, useRef, useState } from "react";
import { conversationQuery, conversationsQuery, queryClient } from "../backend/queries.ts";
import type { Citation, Claim, SearchFilter, Turn } from "../backend/shapes.ts";
import { type Progress, streamChat } from "./stream-chat.ts";

/** A question whose turn is not stored yet. */
export interface Asking {
  conversationId: string | undefined;
  question: string;
  stage: "searching" | "answering";
  claims: Claim[];
  citations: Citation[];
  error?: Error;
}

export function useAsking(conversationId: string | undefined) {
  const navigate = useNavigate();
  const [asking, setAsking] = useState<Asking>();
  const watched = useRef<AbortController>(undefined);

  // Leaving does not stop an answer. It finishes unwatched, and is there when its conversation is opened again.
  if (asking && asking.conversationId !== conversationId) setAsking(undefined);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the clean-up must run when the conversation changes
  useEffect(
    () => () => {
      watched.current = undefined;
    },
    [conversationId],
  );

  async function ask(question: string, filter: SearchFilter): Promise<void> {
    const request = new AbortController();
    watched.current = request;
    const update = (change: (asking: Asking) => Asking | undefined) => {
      if (watched.current === request) setAsking((current) => current && change(current));
    };
    setAsking({ conversationId, question, stage: "searching", claims: [], citations: [] });
    try {
      const turn = await streamChat({ query: question, filter, conversationId }, request.signal, (event) =>
        update((current) => advanced(current, event)),
      );
      remember(turn.conversationId, turn, conversationId === undefined);
      if (conversationId) update(() => undefined);
      else if (watched.current === request)
        await navigate({ to: "/c/$id", params: { id: turn.conversationId }, search: true, replace: true });
    } catch (error) {
      update((current) => ({ ...current, error: error instanceof Error ? error : new Error(String(error)) }));
    }
  }

  function stop(): void {
    watched.current?.abort();
    watched.current = undefined;
    setAsking(undefined);
  }

  return { asking, ask, stop };
}

/** Numbers citations as the final reply will, so that they do not change when it arrives. */
function advanced(asking: Asking, event: Progress): Asking {
  if (event.type === "status") return { ...asking, stage: event.stage };
  const citations = [...asking.citations];
  const positions = event.citations.map((cited) => {
    const known = citations.findIndex(
      (other) =>
        other.chunkId === cited.chunkId && other.charStart === cited.charStart && other.charEnd === cited.charEnd,
    );
    return known >= 0 ? known : citations.push(cited) - 1;
  });
  return { ...asking, citations, claims: [...asking.claims, { ...event, citations: positions }] };
}

function remember(id: string, turn: Turn, isFirst: boolean): void {
  queryClient.setQueryData(conversationQuery(id).queryKey, (known) => {
    if (isFirst) return { id, title: turn.question, graph: "", updatedAt: turn.createdAt, turns: [turn] };
    return known && { ...known, turns: [...known.turns.filter((other) => other.id !== turn.id), turn] };
  });
  void queryClient.invalidateQueries(conversationsQuery);
}
