import { createAnthropic } from "@ai-sdk/anthropic";
import { createOpenAI } from "@ai-sdk/openai";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { APICallError, embedMany, RetryError, streamText, wrapEmbeddingModel, wrapLanguageModel } from "ai";
import type { Tracer } from "#sdk";
import { embeddingTracingMiddleware, tracingMiddleware } from "#sdk/ai-sdk";
import type { HostedModel } from "../config/settings.ts";
import { messageOf } from "../errors.ts";
import { joiningTracer } from "../traces/in-span.ts";

// The SDK would print its warnings on standard output, where results go.
globalThis.AI_SDK_LOG_WARNINGS = false;

/** Passages to embed come from any source, and a trace must keep no copy of them. */
const textless: Tracer = {
  ...joiningTracer,
  startSpan: (name, options) =>
    joiningTracer.startSpan(name, { ...options, attributes: { ...options?.attributes, input: undefined } }),
};

export interface CallLimits {
  timeoutMs: number;
  maxRetries: number;
  signal: AbortSignal | undefined;
}

export interface Prompt {
  instructions: string;
  prompt: string;
  maxOutputTokens: number;
  /** Sent only to the providers that take one. */
  temperature?: number;
}

function compatible({ provider, baseUrl, apiKey }: HostedModel) {
  return createOpenAICompatible({ name: provider, baseURL: baseUrl, apiKey, includeUsage: true });
}

function languageModel(hosted: HostedModel) {
  const endpoint = { baseURL: hosted.baseUrl, apiKey: hosted.apiKey };
  if (hosted.provider === "anthropic") return createAnthropic(endpoint)(hosted.model);
  // Chat Completions, because OpenAI stores what is sent to its Responses API.
  if (hosted.provider === "openai") return createOpenAI(endpoint).chat(hosted.model);
  return compatible(hosted).chatModel(hosted.model);
}

/** Yields the text as it arrives. Leaving the loop early cancels the call; an unfinished reply throws. */
export async function* streamHosted(hosted: HostedModel, prompt: Prompt, limits: CallLimits): AsyncGenerator<string> {
  const left = new AbortController();
  const abortSignal = AbortSignal.any([left.signal, deadline(limits)]);
  const { stream } = streamText({
    ...prompt,
    // Current Anthropic and OpenAI models refuse a temperature.
    temperature: ["anthropic", "openai"].includes(hosted.provider) ? undefined : prompt.temperature,
    model: wrapLanguageModel({
      model: languageModel(hosted),
      middleware: tracingMiddleware(joiningTracer, { provider: hosted.provider }),
    }),
    maxRetries: limits.maxRetries,
    abortSignal,
    onError() {},
  });
  try {
    for await (const part of stream) {
      if (part.type === "text-delta") yield part.text;
      else if (part.type === "error") throw part.error;
      else if (part.type === "abort") throw abortSignal.reason;
      else if (part.type === "finish" && part.finishReason !== "stop")
        throw new Error(`the reply was cut short (${part.finishReason})`);
    }
  } catch (error) {
    throw failure(hosted, error, limits);
  } finally {
    left.abort();
  }
}

export async function embedHosted(hosted: HostedModel, values: string[], limits: CallLimits): Promise<Float32Array[]> {
  try {
    const middleware = embeddingTracingMiddleware(textless, { provider: hosted.provider, recordVectors: false });
    const model = wrapEmbeddingModel({ model: compatible(hosted).embeddingModel(hosted.model), middleware });
    const { embeddings } = await embedMany({
      model,
      values,
      maxRetries: limits.maxRetries,
      abortSignal: deadline(limits),
    });
    if (embeddings.length !== values.length)
      throw new Error(`it sent ${embeddings.length} vectors for ${values.length} texts`);
    return embeddings.map((vector) => {
      const length = Math.hypot(...vector) || 1;
      return Float32Array.from(vector, (value) => value / length);
    });
  } catch (error) {
    throw failure(hosted, error, limits);
  }
}

function deadline({ timeoutMs, signal }: CallLimits): AbortSignal {
  return AbortSignal.any([AbortSignal.timeout(timeoutMs), ...(signal ? [signal] : [])]);
}

/** Readers see this message, and providers quote rejected keys in theirs. */
function failure(hosted: HostedModel, error: unknown, limits: CallLimits): unknown {
  if (limits.signal?.aborted) return limits.signal.reason;
  const cause = RetryError.isInstance(error) ? error.lastError : error;
  const status = APICallError.isInstance(cause) ? cause.statusCode : undefined;
  let reason = messageOf(cause instanceof Object && "message" in cause ? cause.message : cause).slice(0, 300);
  if (cause instanceof Error && cause.name === "TimeoutError")
    reason = `no reply within ${limits.timeoutMs / 1000} seconds`;
  else if (status === 401 || status === 403) reason = `it refused the API key (HTTP ${status})`;
  else if (status && status >= 400) reason = `HTTP ${status}, ${reason}`;
  if (hosted.apiKey) reason = reason.replaceAll(hosted.apiKey, "[key]");
  return new Error(`${hosted.provider}:${hosted.model} failed: ${reason}`, { cause });
}
