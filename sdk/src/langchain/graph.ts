import type { Attributes } from "../core/api.ts";
import { fieldsOf, listOf } from "../values/loose.ts";
import { readable } from "./readable.ts";
import type { Run } from "./runs.ts";

export function isGraph(serialized: unknown): boolean {
  return listOf(fieldsOf(serialized).id).includes("pregel");
}

/** Everything inside a node inherits its metadata, but only the node has this tag. */
export function isNode(tags: unknown): boolean {
  return listOf(tags).some((tag) => String(tag).startsWith("graph:step:"));
}

export function isPlumbing(tags: unknown): boolean {
  return listOf(tags).includes("langsmith:hidden");
}

/** LangGraph's triggers name channels, such as `branch:to:tools`. `previousNodes` says where the graph came from. */
export function enterNode(graph: Run | undefined, name: string, metadata: unknown): Attributes {
  const { langgraph_step: step, langgraph_triggers: triggers } = fieldsOf(metadata);
  if (graph && graph.steps?.latest !== step)
    graph.steps = { latest: step, nodes: new Set(), previousNodes: [...(graph?.steps?.nodes ?? [])] };
  graph?.steps?.nodes.add(name);
  return { node: name, step, triggers, previousNodes: graph?.steps?.previousNodes };
}

/** LangGraph throws to pause a graph, and to hand a command to the graph above. Neither is a failure. */
export function isControlFlow(error: unknown): boolean {
  return fieldsOf(error).is_bubble_up === true;
}

export function noteControlFlow(run: Run, error: unknown): void {
  const { interrupts, command } = fieldsOf(error);
  if (!run.isHidden) {
    const asked = Array.isArray(interrupts) && { interrupts: interrupts.map((one) => fieldsOf(one).value) };
    run.span.setAttribute("output", readable(asked || command));
  }
  if (command) return;
  for (let above: Run | undefined = run; above; above = above.parent) above.span.setAttribute("interrupted", true);
}
