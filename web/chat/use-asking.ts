import { useEffect, useRef, useState } from "react";
import type { Progress } from "../backend/read-stream.ts";
import type { Citation, Claim, Search } from "../backend/shapes.ts";

/** A question whose reply is not stored yet. */
export interface Asking {
  threadId: string | undefined;
  question: string;
  stage: "searching" | "answering" | "checking";
  search?: Search;
  claims: Claim[];
  citations: Citation[];
  error?: Error;
}

interface Attempt {
  signal: AbortSignal;
  onProgress(event: Progress): void;
  isWatched(): boolean;
}

/** Follows one question at a time in a conversation or session, which has no id before its first. */
export function useAsking(threadId: string | undefined) {
  const [asking, setAsking] = useState<Asking>();
  const watched = useRef<AbortController>(undefined);

  // Leaving does not stop an answer. It finishes unwatched, and is there when its thread is opened again.
  if (asking && asking.threadId !== threadId) setAsking(undefined);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the clean-up must run when the thread changes
  useEffect(
    () => () => {
      watched.current = undefined;
    },
    [threadId],
  );

  async function follow(question: string, answer: (attempt: Attempt) => Promise<void>): Promise<void> {
    const request = new AbortController();
    watched.current = request;
    const isWatched = () => watched.current === request;
    const update = (change: (asking: Asking) => Asking | undefined) => {
      if (isWatched()) setAsking((current) => current && change(current));
    };
    setAsking({ threadId, question, stage: "searching", claims: [], citations: [] });
    try {
      const onProgress = (event: Progress) => update((current) => advanced(current, event));
      await answer({ signal: request.signal, onProgress, isWatched });
      // A first question stays until the address has its thread's id.
      if (threadId) update(() => undefined);
    } catch (error) {
      update((current) => ({ ...current, error: error instanceof Error ? error : new Error(String(error)) }));
    }
  }

  function stop(): void {
    watched.current?.abort();
    watched.current = undefined;
    setAsking(undefined);
  }

  return { asking, follow, stop };
}

/** Numbers citations as the final reply will, so that they do not change when it arrives. */
function advanced(asking: Asking, event: Progress): Asking {
  if (event.type === "status") return { ...asking, stage: event.stage };
  if (event.type === "search") return { ...asking, search: event.search };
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
