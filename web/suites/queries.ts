import { queryOptions } from "@tanstack/react-query";
import type { InferRequestType, InferResponseType } from "hono/client";
import { api, bodyOf, fetchOrThrow } from "../backend/client.ts";
import { queryClient } from "../backend/queries.ts";
import { graphHeaders } from "../backend/tab-graph.ts";
import { refreshTraces } from "../backend/trace-queries.ts";

/** Each poll brings every case, so a long suite is polled less often. */
const pollMs = (run: Run | undefined) => run !== undefined && isUnderWay(run) && Math.max(1000, run.progress.total * 5);

export const suiteApi = api["eval-suites"][":id"];
export const runApi = api["eval-runs"][":id"];
const resultApi = api["eval-results"][":id"];

export type Suite = InferResponseType<typeof suiteApi.$get>;
export type SuiteCase = Suite["cases"][number];
export type Run = Suite["runs"][number];
export type RunOptions = InferRequestType<typeof suiteApi.run.$post>["json"];
export type RunDetail = InferResponseType<typeof runApi.$get>;
export type RunFigures = NonNullable<Run["figures"]>;
export type Gate = NonNullable<Run["gate"]>;
export type RunComparison = NonNullable<RunDetail["comparison"]>;
export type Delta = RunComparison["metrics"][number];
export type CaseResult = RunDetail["results"][number];
export type ResultDetail = InferResponseType<typeof resultApi.$get>;

export const isUnderWay = ({ state }: Run) => state === "queued" || state === "running";

export const suitesQuery = queryOptions({
  queryKey: ["suites", "list"],
  queryFn: async () => (await bodyOf(api["eval-suites"].$get())).suites,
});

export const suiteQuery = (id: string) =>
  queryOptions({
    queryKey: ["suites", "suite", id],
    queryFn: () => bodyOf(suiteApi.$get({ param: { id } })),
    refetchInterval: ({ state }) => pollMs(state.data?.runs.find(isUnderWay)),
  });

export const runQuery = (id: string) =>
  queryOptions({
    queryKey: ["suites", "run", id],
    queryFn: () => bodyOf(runApi.$get({ param: { id } })),
    refetchInterval: ({ state }) => pollMs(state.data),
  });

export const resultQuery = (id: string) =>
  queryOptions({
    // Under "trace", since it is masked by the same rule, and must be dropped when a source is.
    queryKey: ["trace", "eval result", id],
    queryFn: () => bodyOf(resultApi.$get({ param: { id } })),
  });

export const refreshSuites = () => queryClient.invalidateQueries({ queryKey: ["suites"] });

/** The route takes a form or JSON, and the typed client would demand both. */
export async function uploadSuite(form: FormData): Promise<Suite> {
  const path = api["eval-suites"].$path({ query: { replace: form.has("replace") ? "true" : "false" } });
  const response = await fetchOrThrow(path, { method: "POST", body: form, headers: graphHeaders() });
  await refreshSuites();
  return response.json();
}

export const startRun = (id: string, json: RunOptions) =>
  bodyOf(suiteApi.run.$post({ param: { id }, json })).finally(refreshSuites);

export const cancelRun = (id: string) => runApi.cancel.$post({ param: { id } }).finally(refreshSuites);

export const pinRun = (id: string) => runApi.pin.$post({ param: { id } }).finally(refreshSuites);

export const revealRun = (id: string, reason: string) =>
  runApi.reveal.$post({ param: { id }, json: { reason } }).then(refreshTraces);
