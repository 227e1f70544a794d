import { queryOptions } from "@tanstack/react-query";
import { api, bodyOf } from "../backend/client.ts";

const MOST_NODES = 50;
/** For what counts against a rate limit, and would only redraw the canvas under the pointer. */
const ONCE = { staleTime: Number.POSITIVE_INFINITY, retry: false };

export const sessionsQuery = queryOptions({
  queryKey: ["studio", "sessions"],
  queryFn: async () => (await bodyOf(api.sessions.$get())).sessions,
});

export const tracesQuery = (id: string) =>
  queryOptions({
    queryKey: ["studio", "traces", id],
    queryFn: () => bodyOf(api.sessions[":id"].traces.$get({ param: { id } })),
  });

export const suggestionsQuery = queryOptions({
  queryKey: ["studio", "suggestions"],
  queryFn: async () => (await bodyOf(api.suggestions.$get())).suggestions,
});

export const subgraphQuery = (nodeIds: string[]) =>
  queryOptions({
    queryKey: ["studio", "subgraph", nodeIds],
    queryFn: () => bodyOf(api.subgraph.$post({ json: { nodeIds: nodeIds.slice(0, MOST_NODES) } })),
    ...ONCE,
  });

export const summaryQuery = (nodeId: string) =>
  queryOptions({
    queryKey: ["studio", "summary", nodeId],
    queryFn: ({ signal }) => bodyOf(api.summarize.$post({ json: { nodeId } }, { init: { signal } })),
    ...ONCE,
  });
