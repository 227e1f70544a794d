import { useNavigate } from "@tanstack/react-router";
import { api, bodyOf } from "../backend/client.ts";
import { queryClient } from "../backend/queries.ts";
import { readStream } from "../backend/read-stream.ts";
import type { SearchFilter } from "../backend/shapes.ts";
import { useAsking } from "../chat/use-asking.ts";
import { sessionsQuery, tracesQuery } from "./queries.ts";

export const deleteSession = (id: string) => api.sessions[":id"].$delete({ param: { id } });

/** Asks within the open session, or starts one. */
export function useSession(openId: string | undefined) {
  const navigate = useNavigate();
  const { asking, follow, stop } = useAsking(openId);

  const ask = (query: string, filter: SearchFilter) =>
    follow(query, async ({ signal, onProgress, isWatched }) => {
      const sessionId = openId ?? (await bodyOf(api.sessions.$post({ json: {} }))).id;
      const json = { query, filter, sessionId, withSearch: true };
      await readStream(api.answer.stream.$post({ json }, { init: { signal } }), onProgress).catch((error: unknown) => {
        // If this fails too, the session is left empty, and an empty one is not listed.
        if (!openId) deleteSession(sessionId).catch(() => {});
        throw error;
      });
      await Promise.all([
        queryClient.fetchQuery(tracesQuery(sessionId)),
        queryClient.invalidateQueries({ ...sessionsQuery, refetchType: "all" }),
      ]);
      if (!isWatched()) return;
      await navigate({
        to: "/studio/$sessionId",
        params: { sessionId },
        search: (others) => ({ ...others, question: undefined }),
        replace: true,
      });
    });

  return { asking, ask, stop };
}
