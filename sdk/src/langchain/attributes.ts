import type { Attributes } from "../core/api.ts";
import type { Usage } from "../core/records.ts";
import { attempt, type Fields, fieldsOf, listOf, numberOf, textOf } from "../values/loose.ts";
import { readable } from "./readable.ts";
import { isMessage } from "./shapes.ts";

/** They say how a reply is delivered, or have an attribute of their own. */
const LEFT_OUT_OF_INPUT = new Set(["model", "stream", "stream_options", "messages"]);

export function modelRequest(messages: unknown, extra: unknown, metadata: unknown): Attributes {
  const { ls_provider, ls_model_name, ls_temperature, ls_max_tokens } = fieldsOf(metadata);
  const parameters = fieldsOf(fieldsOf(extra).invocation_params);
  const settings = Object.entries(parameters).filter(([key]) => !LEFT_OUT_OF_INPUT.has(key));
  return {
    provider: providerOf(ls_provider),
    model: textOf(ls_model_name) ?? textOf(parameters.model),
    temperature: numberOf(ls_temperature),
    maxTokens: numberOf(ls_max_tokens),
    input: { messages: readable(messages), ...Object.fromEntries(settings) },
  };
}

function providerOf(name: unknown): string | undefined {
  const id = textOf(name)?.toLowerCase();
  return id?.startsWith("google") ? "google" : id;
}

export function generationsOf(result: unknown): Fields[] {
  return listOf(listOf(fieldsOf(result).generations)[0]).map(fieldsOf);
}

export function modelReply(result: unknown): Attributes {
  const generations = generationsOf(result);
  const replies = generations.map(({ message, text }) => readable(message ?? { role: "assistant", content: text }));
  const details = generations.map(({ message, generationInfo }) => ({
    ...fieldsOf(generationInfo),
    ...fieldsOf(fieldsOf(message).response_metadata),
  }));
  const reasons = details.flatMap((one) => textOf(one.finish_reason ?? one.stop_reason ?? one.finishReason) ?? []);
  return {
    output: replies.length === 1 ? replies[0] : replies,
    responseModel: textOf(details[0]?.model_name ?? details[0]?.model),
    finishReasons: reasons.length > 0 ? reasons : undefined,
  };
}

/** Every choice of a call repeats its usage, so only the first is read. LangChain's own estimates are not counts. */
export function modelUsage(result: unknown): Usage {
  const usage = fieldsOf(fieldsOf(generationsOf(result)[0]?.message).usage_metadata);
  const older = fieldsOf(fieldsOf(fieldsOf(result).llmOutput).tokenUsage);
  const inputTokens = numberOf(usage.input_tokens ?? older.promptTokens);
  const output = numberOf(usage.output_tokens ?? older.completionTokens);
  // Some providers count reasoning only in the total.
  const beyondInput = inputTokens === undefined ? 0 : (numberOf(usage.total_tokens) ?? 0) - inputTokens;
  return {
    inputTokens,
    outputTokens: output === undefined ? undefined : Math.max(output, beyondInput),
    cacheReadTokens: numberOf(fieldsOf(usage.input_token_details).cache_read),
    cacheWriteTokens: numberOf(fieldsOf(usage.input_token_details).cache_creation),
    reasoningTokens: numberOf(fieldsOf(usage.output_token_details).reasoning),
  };
}

/** LangChain hands callbacks a tool's arguments as JSON text. */
export function toolInput(input: unknown): unknown {
  return (typeof input === "string" && input.startsWith("{") && attempt((): unknown => JSON.parse(input))) || input;
}

export function toolOutput(output: unknown): unknown {
  return readable(isMessage(fieldsOf(output)) ? fieldsOf(output).content : output);
}

export function retrieved(found: unknown): Attributes {
  const documents = listOf(found).map((document, at) => {
    const { id, pageContent, metadata } = fieldsOf(document);
    const fields = fieldsOf(metadata);
    return {
      id: String(id ?? fields.id ?? at),
      text: textOf(pageContent),
      source: textOf(fields.source),
      score: numberOf(fields.score),
      rerankScore: numberOf(fields.relevanceScore),
      metadata,
    };
  });
  return { documents };
}
