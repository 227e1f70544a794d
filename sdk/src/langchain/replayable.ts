import type { Tracer } from "../core/api.ts";
import { attempt, type Fields, fieldsOf, listOf } from "../values/loose.ts";
import { keepAnswer, type LangChainClass, recordedAnswer } from "./answer.ts";
import { tracingCallbacks } from "./callbacks.ts";
import { isReplaying, refuse } from "./refusal.ts";
import { findRun } from "./runs.ts";
import { REPLAYABLE } from "./start-run.ts";

export interface ReplayableOptions {
  /** The classes to rebuild a reply with, such as `AIMessageChunk`, `ToolMessage`, `Command` and `Document`. */
  classes?: LangChainClass[];
}

type Method = (...args: unknown[]) => unknown;

/** For each kind of object, the method that does its real work, and where that is given the run. */
const WORKERS = [
  { type: "llm", sign: "disableStreaming", method: "_generate", runAt: 2 },
  { type: "retrieval", sign: "_getRelevantDocuments", method: "_getRelevantDocuments", runAt: 1 },
  { type: "tool", sign: "returnDirect", method: "_call", runAt: 1 },
] as const;

/**
 * Makes a chat model, a tool or a retriever record its replies, and answer from them during a replay. It returns the
 * same object, which is from then on traced also where no handler is passed.
 */
export function replayable<Target extends { invoke(...args: never[]): unknown }>(
  target: Target,
  tracer: Tracer,
  options: ReplayableOptions = {},
): Target {
  if (!attempt(() => prepare(fieldsOf(target), tracer, options)))
    console.warn("[TracePilot] replayable() takes a chat model, a tool or a retriever. This one cannot be replayed.");
  return target;
}

function prepare(target: Fields, tracer: Tracer, options: ReplayableOptions): boolean {
  if (REPLAYABLE in target) return true;
  const worker = WORKERS.find(({ sign }) => sign in target);
  // `withConfig` and `withRetry` hold the real thing as `bound`.
  if (!worker) return "bound" in target && prepare(fieldsOf(target.bound), tracer, options);
  Object.defineProperty(target, REPLAYABLE, { value: true });

  const handler = tracingCallbacks(tracer);
  const { callbacks } = target;
  const { copy } = fieldsOf(callbacks);
  target.callbacks = typeof copy === "function" ? copy.call(callbacks, [handler]) : [...listOf(callbacks), handler];
  replace(target, "toJSON", (call) => Object.defineProperty(call(), REPLAYABLE, { value: true }));

  replace(target, worker.method, (call, args) => {
    const run = findRun(fieldsOf(args[worker.runAt]).runId);
    if (!run) return isReplaying() ? refuse(tracer, worker.type, `${worker.method} (called with no run)`) : call();
    const recorded = run.span.recorded();
    run.isReplayed = recorded !== undefined;
    if (recorded) return recorded.then((step) => recordedAnswer(run, step, target, options.classes ?? []));
    return run.span.activate(() => (worker.type === "llm" ? call() : keepAnswer(run, call)));
  });
  if (worker.type === "llm") prepareModel(target, tracer, options);
  return true;
}

function prepareModel(model: Fields, tracer: Tracer, options: ReplayableOptions): void {
  // Then LangChain sends every kind of call through `_generate`, and streams its reply as one chunk.
  duringReplay(model, "disableStreaming", true);
  // The exception is `streamEvents` with no version, which has no callbacks, and so was never recorded.
  duringReplay(model, "_streamChatModelEvents", async function* () {
    yield await refuse(tracer, "llm", "streamEvents (called with no version)");
  });
  // Some providers answer these with a new model.
  for (const method of ["withConfig", "bindTools"])
    replace(model, method, (call) => {
      const derived = call();
      attempt(() => prepare(fieldsOf(derived), tracer, options));
      return derived;
    });
}

function replace(target: Fields, key: string, around: (call: () => unknown, args: unknown[]) => unknown): void {
  const original = target[key];
  if (typeof original !== "function") return;
  const value: Method = function (this: unknown, ...args) {
    return around(() => original.apply(this, args), args);
  };
  Object.defineProperty(target, key, { value, configurable: true, writable: true });
}

/** An accessor, because LangChain compares these by identity to choose how to call a model. */
function duringReplay(target: Fields, key: string, substitute: unknown): void {
  let own = target[key];
  Object.defineProperty(target, key, {
    configurable: true,
    get: () => (isReplaying() ? substitute : own),
    set(value: unknown) {
      own = value;
    },
  });
}
