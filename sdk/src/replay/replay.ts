import { shared } from "../core/context.ts";
import { mergeTraces } from "../core/merge.ts";
import type { TraceRecord } from "../core/records.ts";
import type { Divergence } from "./divergence.ts";
import { Player } from "./player.ts";

export interface ReplayOptions {
  /** Paths that may differ, such as `input.requestId`. A `*` stands for one field or position. */
  ignore?: string[];
}

export interface Replay<Result> {
  /** What the agent returned, unless it threw. */
  result?: Result;
  error?: unknown;
  /** The first step that did not go as recorded, or null if all did. */
  divergence: Divergence | null;
  replayedSteps: number;
  /** The steps, if any, whose result had a credential masked, and so came back altered. */
  maskedSteps?: number[];
}

/**
 * Runs the agent again. Each `llm`, `tool` and `retrieval` span that it starts is answered from the recording, and its
 * work is never run: one that the recording cannot answer throws a `DivergenceError`.
 */
export async function replay<Result>(
  recording: TraceRecord | TraceRecord[],
  agent: () => Result,
  { ignore = [] }: ReplayOptions = {},
): Promise<Replay<Awaited<Result>>> {
  const traces = [recording].flat();
  if (traces.length === 0 || !traces.every((trace) => Array.isArray(trace?.spans)))
    throw new TypeError("replay() needs a recorded trace, such as one from a store's get() or list().");
  const patterns = ignore.map((path) => path.split("."));
  const isIgnored = (path: string): boolean =>
    patterns.some((pattern) => {
      const fields = path.split(".");
      return fields.length === pattern.length && pattern.every((field, at) => field === "*" || field === fields[at]);
    });
  const player = new Player(
    mergeTraces(traces).sort((a, b) => a.startTime - b.startTime),
    isIgnored,
  );
  const outcome = await shared.replays
    .run(player, async () => ({ result: await shared.spans.run(undefined, agent) }))
    .catch((error: unknown) => ({ error }));
  const { replayedSteps, maskedSteps } = player;
  return {
    ...outcome,
    divergence: player.firstDivergence(),
    replayedSteps,
    ...(maskedSteps.length > 0 && { maskedSteps }),
  };
}
