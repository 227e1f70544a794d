import type { Span } from "../core/api.ts";
import { attempt, fieldsOf } from "../values/loose.ts";

/** Past this many runs that never reported their end, the oldest is given up. */
const MOST_OPEN_RUNS = 50_000;

/** One of LangChain's runs, while it is open. */
export interface Run {
  readonly id: string;
  /** For a hidden run, that of its nearest visible ancestor. */
  readonly span: Span;
  readonly isHidden: boolean;
  readonly parent: Run | undefined;
  readonly children: Set<Run>;
  /** Whether its reply is kept for replay. */
  isReplayable?: boolean;
  isReplayed?: boolean;
  /** Whether it, or a model below it, has begun to stream. */
  isStreaming?: boolean;
  /** For a graph: the nodes of its latest step, and those of the step before. */
  steps?: { latest: unknown; nodes: Set<string>; previousNodes: string[] };
  listening?: { signal: AbortSignal; abort(): void };
}

// Shared by all handlers and both builds of this package, so that a run that several handlers see is recorded once.
const KEY = Symbol.for("tracepilot.langchain.runs.1");
const globals = globalThis as { [KEY]?: Map<unknown, Run> };
globals[KEY] ??= new Map();
const runs = globals[KEY];

const dropped = new FinalizationRegistry<Run>((run) => closeRun(run, "unfinished"));

export function findRun(id: unknown): Run | undefined {
  return runs.get(id);
}

/**
 * LangChain says nothing when a stream is thrown away. But it holds a run's `tags` for as long as the run can still
 * end, so the run is given up when that array is collected.
 */
export function openRun(fields: Omit<Run, "children">, tags: unknown): Run {
  if (runs.size >= MOST_OPEN_RUNS) closeRun(runs.values().next().value as Run, "unfinished");
  const run: Run = { ...fields, children: new Set() };
  runs.set(run.id, run);
  run.parent?.children.add(run);
  if (Array.isArray(tags)) dropped.register(tags, run, run);
  return run;
}

export function closeRun(run: Run, outcome: "success" | "aborted" | "unfinished" | { error: unknown }): void {
  if (runs.get(run.id) !== run) return;
  runs.delete(run.id);
  dropped.unregister(run);
  run.parent?.children.delete(run);
  run.listening?.signal.removeEventListener("abort", run.listening.abort);
  // A stream that outlasts its reader was left early. Other children may still end by themselves.
  for (const child of run.children) if (outcome === "aborted" || child.isStreaming) closeRun(child, "aborted");
  if (run.isHidden) return;
  if (typeof outcome === "string") run.span.end(outcome);
  else run.span.fail(outcome.error);
}

export function failRun(run: Run, error: unknown): void {
  closeRun(run, attempt(() => isAbort(error)) ? "aborted" : { error });
}

/** LangChain, LangGraph and the providers each have their own way to say it. */
function isAbort(error: unknown): boolean {
  const { name, message } = fieldsOf(error);
  return /AbortError$/.test(String(name)) || /^Abort(ed|Error)?$/.test(String(message));
}

export function abortWith(run: Run, signal: unknown): void {
  if (!(signal instanceof AbortSignal) || signal === run.listening?.signal) return;
  run.listening?.signal.removeEventListener("abort", run.listening.abort);
  // LangChain turns its `timeout` option into a signal, and running out of time is a failure.
  const abort = () =>
    closeRun(run, fieldsOf(signal.reason).name === "TimeoutError" ? { error: signal.reason } : "aborted");
  run.listening = { signal, abort };
  signal.addEventListener("abort", abort, { once: true });
}

export function markStreaming(run: Run): void {
  run.span.markFirstToken();
  for (let above: Run | undefined = run; above && !above.isStreaming; above = above.parent) above.isStreaming = true;
}
