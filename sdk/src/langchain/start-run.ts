import type { Attributes, Span, Tracer } from "../core/api.ts";
import { REPLAY } from "../core/attributes.ts";
import type { SpanType } from "../core/records.ts";
import { attempt, fieldsOf, listOf, textOf } from "../values/loose.ts";
import { followLangChainContext, startAndEnter, trackPromises } from "./nesting.ts";
import { isReplaying, refuse } from "./refusal.ts";
import { failRun, findRun, openRun, type Run } from "./runs.ts";

/** On what a replayable object serializes to, which is all that a callback is told about it. */
export const REPLAYABLE: symbol = Symbol.for("tracepilot.langchain.replayable");

export interface TracingOptions {
  /** A graph's `thread_id` by default. */
  sessionId?: string;
  userId?: string;
  /** False leaves out the state that each node receives. */
  recordState?: boolean;
  /** Names of models, tools and retrievers that a replay runs for real, such as a tool that only calls a sub-agent. */
  runInReplay?: string[];
}

/** What every start callback is told. */
export interface Start {
  serialized: unknown;
  runId: unknown;
  parentRunId: unknown;
  tags: unknown;
  metadata: unknown;
  runName: unknown;
}

export function nameOf({ runName, serialized }: Start): string {
  return textOf(runName) ?? textOf(listOf(fieldsOf(serialized).id).at(-1)) ?? "run";
}

/** Opens one handler's runs, each under the span of its parent run. */
export class RunStarter {
  readonly #tracer: Tracer;
  readonly #options: TracingOptions;

  constructor(tracer: Tracer, options: TracingOptions) {
    this.#tracer = tracer;
    this.#options = options;
    trackPromises();
  }

  chain(start: Start, type: SpanType, attributes: Attributes): void {
    this.#open(start, this.#startSpan(start, type, attributes), false);
  }

  hidden(start: Start, parent: Run): void {
    this.#open(start, parent.span, true);
  }

  /** Rejects if this is a replay, and the call would really be made. */
  step(start: Start, type: SpanType, request: Attributes, batch?: object): Promise<never> | undefined {
    const isReplayable = REPLAYABLE in fieldsOf(start.serialized);
    const startSpan = () => this.#startSpan(start, type, isReplayable ? request : { ...request, [REPLAY.skip]: true });
    const run = this.#open(start, type === "tool" ? startSpan() : startAndEnter(startSpan, batch), false);
    run.isReplayable = isReplayable;
    const name = nameOf(start);
    if (isReplayable || !isReplaying() || this.#options.runInReplay?.includes(name)) return undefined;
    return refuse(run.span, type, `${name} (not wrapped in replayable)`).catch((error: unknown) => {
      failRun(run, error);
      throw error;
    });
  }

  #startSpan(start: Start, type: SpanType, attributes: Attributes): Span {
    const parent = findRun(start.parentRunId);
    if (parent) return parent.span.startSpan(nameOf(start), { type, attributes });
    const { sessionId = fieldsOf(start.metadata).thread_id, userId } = this.#options;
    return this.#tracer.startSpan(nameOf(start), { type, attributes: { ...attributes, sessionId, userId } });
  }

  #open({ runId, parentRunId, tags }: Start, span: Span, isHidden: boolean): Run {
    attempt(followLangChainContext);
    return openRun({ id: String(runId), span, isHidden, parent: findRun(parentRunId) }, tags);
  }
}
