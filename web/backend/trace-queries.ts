import { queryOptions } from "@tanstack/react-query";
import { api, bodyOf } from "./client.ts";
import { queryClient } from "./queries.ts";
import type { Trace, TraceAddress } from "./shapes.ts";

/** Holds the server's traces of itself. */
export const OWN_PROJECT = "tracepilot";
export const REFRESH_MS = 5000;

export const projectApi = api.projects[":projectId"];
export const traceApi = projectApi.traces[":traceId"];

export const projectsQuery = queryOptions({
  queryKey: ["projects"],
  queryFn: async () => (await bodyOf(api.projects.$get())).projects,
});

export const projectQuery = (projectId: string) =>
  queryOptions({ queryKey: ["projects", projectId], queryFn: () => bodyOf(projectApi.$get({ param: { projectId } })) });

export const refreshProjects = () => queryClient.invalidateQueries(projectsQuery);

export const createProjectKey = (projectId: string, name: string) =>
  bodyOf(projectApi.keys.$post({ param: { projectId }, json: { name } })).finally(refreshProjects);

/** Spans arrive in batches, so a trace that seems to have just ended may not have. */
const mayGrow = ({ status, startTime, durationMs }: Trace) =>
  status === "running" || Math.abs(Date.now() - startTime - durationMs) < 60_000;

export const traceQuery = (param: TraceAddress) =>
  queryOptions({
    queryKey: ["trace", param.projectId, param.traceId],
    queryFn: ({ signal }) => bodyOf(traceApi.$get({ param }, { init: { signal } })),
    refetchInterval: ({ state }) => (state.data && mayGrow(state.data) ? REFRESH_MS : false),
  });

export const spanQuery = (trace: TraceAddress, spanId: string) =>
  queryOptions({
    queryKey: ["trace", trace.projectId, trace.traceId, spanId],
    queryFn: () => bodyOf(traceApi.spans[":spanId"].$get({ param: { ...trace, spanId } })),
  });

export const comparisonQuery = (param: TraceAddress & { otherId: string }) =>
  queryOptions({
    queryKey: ["trace", "comparison", param],
    queryFn: ({ signal }) => bodyOf(traceApi.compare[":otherId"].$get({ param }, { init: { signal } })),
    refetchOnWindowFocus: false,
  });

/** After what the user may see of traces has changed. */
export async function refreshTraces(): Promise<void> {
  queryClient.removeQueries({ queryKey: ["trace"], type: "inactive" });
  await queryClient.invalidateQueries({ queryKey: ["trace"] });
}
