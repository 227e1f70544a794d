import { AsyncLocalStorage, AsyncResource } from "node:async_hooks";
import type { Span } from "./api.ts";
import type { SpanRecord } from "./records.ts";

/** What a running replay offers to the traces that start inside it. */
export interface Replayer {
  /** The recorded step that this one repeats. Throws if there is none. */
  claim(step: SpanRecord): SpanRecord;
  /** Resolves in the order in which the recorded steps ended. */
  turnOf(recorded: SpanRecord): Promise<void>;
  traceStarted(root: SpanRecord): void;
}

interface Shared {
  spans: AsyncLocalStorage<Span | undefined>;
  replays: AsyncLocalStorage<Replayer>;
  /** Set by whatever speaks a protocol on standard output. */
  isStdoutReserved: boolean;
}

// A program may hold this package twice, such as once inside a dependency. Both copies must see one active span.
const KEY = Symbol.for("tracepilot.context.1");
const globals = globalThis as { [KEY]?: Shared };
globals[KEY] ??= { spans: new AsyncLocalStorage(), replays: new AsyncLocalStorage(), isStdoutReserved: false };

export const shared: Shared = globals[KEY];

export function activeSpan(): Span | undefined {
  return shared.spans.getStore();
}

const SCOPE_OPTIONS = { requireManualDestroy: true };

/** `AsyncLocalStorage.run`, at half the cost: that copies the context again on the way out. */
export function withActiveSpan<Result>(span: Span, work: (span: Span) => Result): Result {
  return new AsyncResource("TracePilotSpan", SCOPE_OPTIONS).runInAsyncScope(enter, undefined, span, work) as Result;
}

function enter(span: Span, work: (span: Span) => unknown): unknown {
  shared.spans.enterWith(span);
  return work(span);
}
