import type { Tracer } from "../core/api.ts";
import { REPLAY } from "../core/attributes.ts";
import { attempt, fieldsOf, listOf } from "../values/loose.ts";
import { generationsOf, modelReply, modelRequest, modelUsage, retrieved, toolInput, toolOutput } from "./attributes.ts";
import { enterNode, isControlFlow, isGraph, isNode, isPlumbing, noteControlFlow } from "./graph.ts";
import { readable } from "./readable.ts";
import { abortWith, closeRun, failRun, findRun, markStreaming, type Run } from "./runs.ts";
import { nameOf, RunStarter, type Start, type TracingOptions } from "./start-run.ts";
import { toStored } from "./stored.ts";

export type { TracingOptions };

type Callback = (...args: unknown[]) => unknown;

/** A LangChain callback handler, to pass as `{ callbacks: [handler] }`. */
export interface TracingCallbacks {
  readonly name: string;
  /** One of its many callbacks: LangChain's types recognise a handler by it. */
  handleChainStart: Callback;
}

/** Turns LangChain's and LangGraph's runs into spans. One handler can serve any number of runs at once. */
export function tracingCallbacks(tracer: Tracer, options: TracingOptions = {}): TracingCallbacks {
  const starter = new RunStarter(tracer, options);

  function startModel(start: Start, messages: unknown, extra: unknown): unknown {
    const refusal = starter.step(start, "llm", modelRequest(messages, extra, start.metadata), fieldsOf(extra));
    const run = findRun(start.runId);
    if (run) abortWith(run, fieldsOf(fieldsOf(extra).options).signal);
    return refusal;
  }

  const handler = {
    name: "tracepilot",
    // LangChain's background queue would give wrong times, lose the active span, and outlast a script.
    awaitHandlers: true,
    // Only a replay's refusal is ever thrown, and it has to stop the call.
    raiseError: true,
    copy: (): TracingCallbacks => handler,

    handleChainStart: onStart({ tags: 4, name: 7 }, (start, input) => {
      const parent = findRun(start.parentRunId);
      const node = isNode(start.tags) && enterNode(parent, nameOf(start), start.metadata);
      if (parent && isPlumbing(start.tags)) return starter.hidden(start, parent);
      const state = node && options.recordState !== false ? readable(input) : undefined;
      const type = node || !parent || isGraph(start.serialized) ? "agent" : "custom";
      return starter.chain(start, type, node ? { ...node, state } : { input: readable(input) });
    }),
    handleChainEnd: onEnd((run, output, [, , late]) => {
      noteLateInput(run, late);
      run.span.setAttribute("output", readable(output));
    }),
    handleChainError: onError,

    handleChatModelStart: onStart({ tags: 5, name: 7 }, (start, lists, rest) =>
      startModel(start, listOf(lists)[0], rest[0]),
    ),
    handleLLMStart: onStart({ tags: 5, name: 7 }, (start, prompts, rest) =>
      startModel(start, [{ role: "user", content: listOf(prompts)[0] }], rest[0]),
    ),
    handleLLMNewToken: (_token: unknown, _indices: unknown, runId: unknown) => onToken(runId),
    handleChatModelStreamEvent: (_event: unknown, runId: unknown) => onToken(runId),
    handleLLMEnd: onEnd((run, result, [, , extra]) => {
      run.span.setAttributes(modelReply(result));
      if (!run.isReplayed) run.span.setAttributes({ ...modelUsage(result) });
      // A reply from LangChain's cache never reaches the code that answers from a recording.
      if (fieldsOf(extra).cached) run.span.setAttributes({ cached: true, [REPLAY.skip]: true });
      else if (run.isReplayable) run.span.setAttribute(REPLAY.response, storedReply(result));
    }),
    handleLLMError: onError,

    handleToolStart: onStart({ tags: 4, name: 6 }, (start, input, [, , , toolCallId]) =>
      starter.step(start, "tool", { toolName: nameOf(start), toolCallId, input: toolInput(input) }),
    ),
    handleToolEnd: onEnd((run, output) => {
      run.span.setAttribute("output", toolOutput(output));
      const { type, status, content } = fieldsOf(output);
      if (type === "tool" && status === "error") failRun(run, { name: "ToolError", message: content });
    }),
    handleToolError: onError,

    handleRetrieverStart: onStart({ tags: 4, name: 6 }, (start, query) => starter.step(start, "retrieval", { query })),
    handleRetrieverEnd: onEnd((run, documents) => run.span.setAttributes(retrieved(documents))),
    handleRetrieverError: onError,
  };
  return handler;
}

/** The start callbacks differ in the positions of their later arguments. `metadata` always follows `tags`. */
function onStart(
  at: { tags: number; name: number },
  begin: (start: Start, input: unknown, rest: unknown[]) => unknown,
): Callback {
  return (...args) =>
    attempt(() => {
      const [serialized, input, runId, parentRunId, ...rest] = args;
      if (typeof runId !== "string" || findRun(runId)) return undefined;
      const [tags, metadata] = args.slice(at.tags);
      return begin({ serialized, runId, parentRunId, tags, metadata, runName: args[at.name] }, input, rest);
    });
}

function onEnd(record: (run: Run, output: unknown, rest: unknown[]) => void): Callback {
  return (output, runId, ...rest) => {
    const run = findRun(runId);
    if (!run) return;
    if (!run.isHidden) attempt(() => record(run, output, rest));
    attempt(() => closeRun(run, "success"));
  };
}

function onError(error: unknown, runId: unknown, ...[, , late]: unknown[]): void {
  const run = findRun(runId);
  if (!run) return;
  attempt(() => noteLateInput(run, late));
  const isPause = attempt(() => isControlFlow(error));
  if (isPause) attempt(() => noteControlFlow(run, error));
  attempt(() => (isPause ? closeRun(run, "success") : failRun(run, error)));
}

function onToken(runId: unknown): void {
  const run = findRun(runId);
  if (run) markStreaming(run);
}

/** A chain whose input is a stream only knows it at the end. */
function noteLateInput(run: Run, late: unknown): void {
  if (!run.isHidden) run.span.setAttribute("input", readable(fieldsOf(late).inputs));
}

/** A replay merges `llmOutput` into the message, as LangChain does not for a stream, so a stream's is not kept. */
function storedReply(result: unknown): unknown {
  const generations = generationsOf(result).map(({ text, message, generationInfo }) => ({
    text,
    message,
    generationInfo,
  }));
  const { llmOutput } = fieldsOf(result);
  const merged = fieldsOf(fieldsOf(generations[0]?.message).response_metadata);
  const isMerged = generations.length > 1 || Object.keys(fieldsOf(llmOutput)).every((key) => key in merged);
  return toStored({ value: { generations, llmOutput: isMerged ? llmOutput : undefined } });
}
