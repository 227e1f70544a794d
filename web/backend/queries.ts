import { keepPreviousData, QueryClient, queryOptions, useSuspenseQuery } from "@tanstack/react-query";
import { ApiError, api, bodyOf } from "./client.ts";
import type { Range, Status, User } from "./shapes.ts";

export const queryClient = new QueryClient({
  defaultOptions: {
    // The server is often on this machine, where being offline does not matter.
    queries: {
      networkMode: "always",
      retry: (failures, error) =>
        failures < 1 && !(error instanceof ApiError && error.status > 0 && error.status < 500),
    },
    mutations: { networkMode: "always" },
  },
});

export const meQuery = queryOptions({ queryKey: ["me"], queryFn: () => bodyOf(api.auth.me.$get()), staleTime: 60_000 });

export function useMe(): User {
  return useSuspenseQuery(meQuery).data;
}

const isSettling = (status: Status | undefined) =>
  status?.passages === 0 || status?.embedding || status?.models.some((model) => model.state !== "ready");

export const statusQuery = queryOptions({
  queryKey: ["status"],
  queryFn: () => bodyOf(api.status.$get()),
  staleTime: 1000,
  refetchInterval: ({ state }) => (isSettling(state.data) ? 2000 : 15_000),
});

export const graphsQuery = queryOptions({ queryKey: ["graphs"], queryFn: () => bodyOf(api.graphs.$get()) });

export const conversationsQuery = queryOptions({
  queryKey: ["conversations"],
  queryFn: async () => (await bodyOf(api.conversations.$get())).conversations,
});

export const conversationQuery = (id: string) =>
  queryOptions({
    queryKey: ["conversation", id],
    queryFn: ({ signal }) => bodyOf(api.conversations[":id"].$get({ param: { id } }, { init: { signal } })),
  });

export const collectionsQuery = queryOptions({
  queryKey: ["sources", "collections"],
  queryFn: async () => (await bodyOf(api.collections.$get())).collections,
});

export const sourcesQuery = (text: string, limit: number, offset = 0) =>
  queryOptions({
    queryKey: ["sources", "list", text, limit, offset],
    queryFn: () => bodyOf(api.sources.$get({ query: { text, limit: String(limit), offset: String(offset) } })),
    placeholderData: keepPreviousData,
  });

export const sourceQuery = (id: string, version?: string) =>
  queryOptions({
    queryKey: ["source", id, version],
    queryFn: () => bodyOf(api.sources[":id"].$get({ param: { id }, query: { version } })),
    refetchOnWindowFocus: false,
  });

export const boxesQuery = (id: string, version: string, { start, end }: Range) =>
  queryOptions({
    queryKey: ["source", id, version, "boxes", start, end],
    async queryFn() {
      const query = { version, start: String(start), end: String(end) };
      return (await bodyOf(api.sources[":id"].boxes.$get({ param: { id }, query }))).boxes;
    },
    staleTime: Number.POSITIVE_INFINITY,
  });

export const peopleQuery = queryOptions({ queryKey: ["people"], queryFn: () => bodyOf(api.admin.users.$get()) });

export const refreshPeople = () => queryClient.invalidateQueries(peopleQuery);

/** After sources are added, shared or deleted. Cached text is dropped, so that a withdrawn quote never shows again. */
export async function refreshSources(): Promise<void> {
  for (const name of ["source", "conversation", "search", "studio", "trace"])
    queryClient.removeQueries({ queryKey: [name] });
  await Promise.all(["sources", "status"].map((name) => queryClient.invalidateQueries({ queryKey: [name] })));
}
