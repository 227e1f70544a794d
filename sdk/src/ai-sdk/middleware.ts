import type { Tracer } from "../core/api.ts";
import { isAlreadyTraced, ModelCall, type ModelRequest } from "../model-calls/model-call.ts";
import { streamOf, watchStream } from "../model-calls/streams.ts";
import { attempt, type Fields, fieldsOf, isFields, itemsOf, without } from "../values/loose.ts";
import { keptPart, reviveError, revivePart } from "./errors.ts";
import { readEmbeddings, readPart, readResult } from "./read-parts.ts";

export interface TracingOptions {
  /** Decides the price. By default, the model's own provider, up to the first dot. */
  provider?: string;
}

export interface EmbeddingTracingOptions extends TracingOptions {
  /** False keeps traces small, but the calls then cannot be replayed. */
  recordVectors?: boolean;
}

interface Call {
  model: { readonly provider: string; readonly modelId: string };
  params: object;
}

interface Streamed {
  stream: ReadableStream<unknown>;
}

export interface TracingMiddleware {
  readonly specificationVersion: "v4";
  wrapGenerate<Result>(call: Call & { doGenerate(): PromiseLike<Result> }): Promise<Result>;
  wrapStream<Result extends Streamed>(call: Call & { doStream(): PromiseLike<Result> }): Promise<Result>;
}

export interface EmbeddingTracingMiddleware {
  readonly specificationVersion: "v4";
  wrapEmbed<Result>(call: Call & { doEmbed(): PromiseLike<Result> }): Promise<Result>;
}

/** For `wrapLanguageModel`: each request to the model is an `llm` span. */
export function tracingMiddleware(tracer: Tracer, options: TracingOptions = {}): TracingMiddleware {
  return {
    specificationVersion: "v4",
    wrapGenerate: (given) =>
      traced(tracer, given, () => chatRequest(given, options, false), given.doGenerate, readWhole),
    wrapStream: (given) => traced(tracer, given, () => chatRequest(given, options, true), given.doStream, readStream),
  };
}

/** For `wrapEmbeddingModel`: each request to the model is an `llm` span. */
export function embeddingTracingMiddleware(
  tracer: Tracer,
  options: EmbeddingTracingOptions = {},
): EmbeddingTracingMiddleware {
  return {
    specificationVersion: "v4",
    wrapEmbed: (given) =>
      traced(
        tracer,
        given,
        () => ({ ...requestOf(given, options), operation: "embeddings", read: readEmbeddings }),
        given.doEmbed,
        (call, result) => readWhole(call, result, undefined, options.recordVectors),
      ),
  };
}

function requestOf({ model, params }: Call, options: TracingOptions) {
  return {
    provider: options.provider ?? model.provider.replace(/\..*/, "").toLowerCase(),
    model: model.modelId,
    input: without(fieldsOf(params), "abortSignal", "headers"),
  };
}

function chatRequest(given: Call, options: TracingOptions, isStreamed: boolean): ModelRequest {
  const request = requestOf(given, options);
  const { prompt, tools, ...settings } = request.input;
  return {
    ...request,
    operation: "chat",
    input: { messages: prompt, tools: tools && itemsOf(tools).map(withoutHeaders), ...settings, stream: isStreamed },
    temperature: settings.temperature,
    maxTokens: settings.maxOutputTokens,
    read: isStreamed ? readPart : readResult,
  };
}

/** A provider's own tool may carry the headers for an MCP server. */
function withoutHeaders(tool: Fields): Fields {
  return isFields(tool.args) ? { ...tool, args: without(tool.args, "headers") } : tool;
}

async function traced<Result>(
  tracer: Tracer,
  { params }: Call,
  describe: () => ModelRequest,
  send: () => PromiseLike<Result>,
  read: (call: ModelCall, result: Result, signal: AbortSignal | undefined) => Result,
): Promise<Result> {
  const request = attempt(describe);
  if (!request || isAlreadyTraced(request)) return send();
  const signal = (params as { abortSignal?: AbortSignal }).abortSignal;
  const call = new ModelCall(tracer, request);
  let result: Result;
  try {
    const answer = call.answer();
    if (answer) {
      const { result: recorded, events, error } = await answer;
      if (error) reviveError(error);
      if (error && !events) throw error;
      result = (
        events ? { ...fieldsOf(recorded), stream: streamOf(events.map(revivePart), error) } : recorded
      ) as Result;
    } else {
      result = await call.send(send);
    }
  } catch (error) {
    call.fail(error, signal);
    throw error;
  }
  return read(call, result, signal);
}

function readWhole<Result>(call: ModelCall, result: Result, _signal?: AbortSignal, isKept = true): Result {
  if (isKept) call.keep(keptOf(result));
  call.read(result);
  call.end();
  return result;
}

function readStream<Result extends Streamed>(call: ModelCall, result: Result, signal: AbortSignal | undefined): Result {
  call.keep(keptOf(result));
  call.startStream();
  call.stopOn(signal);
  const stream = watchStream(call, () => result.stream, {
    chunk(part) {
      call.readEvent(
        part,
        attempt(() => keptPart(part)),
      );
      return part;
    },
    fail: (error) => call.fail(error, signal),
  });
  return { ...result, stream };
}

/** The raw bodies only repeat the prompt and the reply. */
function keptOf(result: unknown): Fields {
  const kept = without(fieldsOf(result), "request", "stream");
  return isFields(kept.response) ? { ...kept, response: without(kept.response, "body") } : kept;
}
