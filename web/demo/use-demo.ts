import { queryOptions, useQuery } from "@tanstack/react-query";
import { api, bodyOf } from "../backend/client.ts";
import { useTabGraph } from "../backend/tab-graph.ts";

const demoQuery = queryOptions({ queryKey: ["sources", "demo"], queryFn: () => bodyOf(api.seed.$get()) });

/** Undefined unless this tab is in the demo. */
export function useDemo() {
  const { data } = useQuery(demoQuery);
  const graph = useTabGraph();
  return data?.isInstalled && data.graph === graph ? data : undefined;
}
