import type { SpanType } from "../core/records.ts";

/** Our attributes under their names in OpenTelemetry's conventions for generative AI. */
export const OTLP_NAMES: Readonly<Record<string, string>> = {
  operation: "gen_ai.operation.name",
  provider: "gen_ai.provider.name",
  model: "gen_ai.request.model",
  temperature: "gen_ai.request.temperature",
  maxTokens: "gen_ai.request.max_tokens",
  responseModel: "gen_ai.response.model",
  responseId: "gen_ai.response.id",
  finishReasons: "gen_ai.response.finish_reasons",
  inputTokens: "gen_ai.usage.input_tokens",
  outputTokens: "gen_ai.usage.output_tokens",
  cacheReadTokens: "gen_ai.usage.cache_read.input_tokens",
  cacheWriteTokens: "gen_ai.usage.cache_write.input_tokens",
  reasoningTokens: "gen_ai.usage.reasoning.output_tokens",
  toolName: "gen_ai.tool.name",
  toolCallId: "gen_ai.tool.call.id",
  query: "gen_ai.retrieval.query.text",
  documents: "gen_ai.retrieval.documents",
  sessionId: "gen_ai.conversation.id",
  userId: "user.id",
};

/** Where each type of span keeps its input and output. The conventions have no place for the rest, but OpenInference has. */
export const CONTENT_NAMES: Readonly<Record<SpanType, { input: string; output: string }>> = {
  llm: { input: "gen_ai.input.messages", output: "gen_ai.output.messages" },
  tool: { input: "gen_ai.tool.call.arguments", output: "gen_ai.tool.call.result" },
  retrieval: { input: "input.value", output: "output.value" },
  agent: { input: "input.value", output: "output.value" },
  custom: { input: "input.value", output: "output.value" },
};

export const OPERATIONS: Readonly<Record<SpanType, string | undefined>> = {
  llm: "chat",
  tool: "execute_tool",
  retrieval: "retrieval",
  agent: "invoke_agent",
  custom: undefined,
};

/** What OTLP cannot say, so that a trace comes back from a TracePilot server whole. */
export const OWN_NAMES = {
  type: "tracepilot.type",
  status: "tracepilot.status",
  /** The attributes that were sent as JSON text. */
  json: "tracepilot.json",
} as const;

/** Providers that the conventions call by another name. */
export const OTLP_PROVIDERS: Readonly<Record<string, string>> = { google: "gcp.gen_ai" };
