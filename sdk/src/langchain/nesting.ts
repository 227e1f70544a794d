import { AsyncLocalStorage } from "node:async_hooks";
import type { Span } from "../core/api.ts";
import { activeSpan, shared } from "../core/context.ts";
import { attempt, fieldsOf } from "../values/loose.ts";
import { abortWith, findRun } from "./runs.ts";

interface Storage {
  run(store: unknown, work: () => unknown, ...args: unknown[]): unknown;
}

const LANGCHAIN_STORAGE = Symbol.for("ls:tracing_async_local_storage");
const CHILD_CONFIG = Symbol.for("lc:child_config");
const FOLLOWED = Symbol.for("tracepilot.langchain.followed");

/**
 * A callback cannot enclose the work that it announces. But LangChain runs every node and tool inside its own
 * `AsyncLocalStorage`, with a config that names the run, so that storage is made to activate the run's span too.
 */
export function followLangChainContext(): void {
  const storage = Reflect.get(globalThis, LANGCHAIN_STORAGE) as Storage | undefined;
  if (!storage || FOLLOWED in storage) return;
  const original = storage.run.bind(storage);
  const run: Storage["run"] = (store, ...rest) => {
    const span = store ? attempt(() => spanToActivate(store)) : undefined;
    return span ? span.activate(() => original(store, ...rest)) : original(store, ...rest);
  };
  Object.defineProperties(storage, {
    run: { value: run, configurable: true, writable: true },
    [FOLLOWED]: { value: true },
  });
}

function spanToActivate(store: unknown): Span | undefined {
  const { callbacks, configurable } = fieldsOf(Reflect.get(fieldsOf(fieldsOf(store).extra), CHILD_CONFIG));
  const run = findRun(fieldsOf(callbacks)._parentRunId);
  if (!run) return undefined;
  // Leaving a graph's stream early fires this signal, and no callback.
  const { externalAbortSignal } = fieldsOf(fieldsOf(configurable).__pregel_abort_signals);
  if (run.parent?.steps) abortWith(run.parent, externalAbortSignal);
  return isAtOrBelow(activeSpan(), run.span) ? undefined : run.span;
}

function isAtOrBelow(span: unknown, ancestor: Span): boolean {
  for (let above = span; above; above = fieldsOf(above).parent) if (above === ancestor) return true;
  return false;
}

const tracking = new AsyncLocalStorage<true>();

/**
 * Before version 24, Node only tells promises apart once some storage has been used. Until then they all share one
 * context, and `startAndEnter` would change it for the whole program. So this must come before any run begins.
 */
export function trackPromises(): void {
  tracking.run(true, () => {});
}

const callersByBatch = new WeakMap<object, Span | undefined>();

/**
 * Starts a span that stays active for the rest of the function that called back, so that a wrapped client inside a
 * model nests under the model's span, and its tokens count once. This is only sound for models and retrievers: their
 * functions have awaited something by then, so the change cannot reach their callers.
 */
export function startAndEnter(start: () => Span, batch: object = {}): Span {
  // The prompts of one `generate` call start in a row, and must not nest under each other.
  if (!callersByBatch.has(batch)) callersByBatch.set(batch, activeSpan());
  const span = shared.spans.run(callersByBatch.get(batch), start);
  shared.spans.enterWith(span);
  return span;
}
