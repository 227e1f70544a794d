import type { Reply } from "../model-calls/reply.ts";
import { type Fields, fieldsOf, itemsOf, numberOf, sumOf } from "../values/loose.ts";

/** A whole response and a chunk of a stream have the same form. */
export function readContent(body: unknown, reply: Reply): void {
  const response = fieldsOf(body);
  reply.identify(response.responseId, response.modelVersion);
  reply.fail(response.error);
  reply.finish(fieldsOf(response.promptFeedback).blockReason);
  for (const candidate of itemsOf(response.candidates)) readCandidate(candidate, reply);

  const usage = fieldsOf(response.usageMetadata);
  reply.count({
    inputTokens: sumOf(usage.promptTokenCount, usage.toolUsePromptTokenCount),
    outputTokens: sumOf(usage.candidatesTokenCount, usage.thoughtsTokenCount),
    cacheReadTokens: numberOf(usage.cachedContentTokenCount),
    reasoningTokens: numberOf(usage.thoughtsTokenCount),
  });
}

/** One text, a batch, or Vertex AI's predictions. */
export function readEmbeddings(body: unknown, reply: Reply): void {
  const { embedding, embeddings, predictions, usageMetadata, error } = fieldsOf(body);
  reply.fail(error);
  const all = itemsOf(embeddings ?? (embedding ? [embedding] : itemsOf(predictions).map((one) => one.embeddings)));
  if (all.length > 0) reply.setEmbeddings(all.map(({ values }) => values));
  const counts = all.map(({ statistics }) => fieldsOf(statistics).token_count);
  reply.count({ inputTokens: numberOf(fieldsOf(usageMetadata).promptTokenCount) ?? sumOf(...counts) });
}

function readCandidate(candidate: Fields, reply: Reply): void {
  const index = numberOf(candidate.index) ?? 0;
  for (const part of itemsOf(fieldsOf(candidate.content).parts)) {
    const { id, name, args } = fieldsOf(part.functionCall);
    reply.addText(part.thought ? "reasoning" : "content", part.text, index);
    if (name) reply.addToolCall(part, { id, name, input: args }, index);
  }
  reply.finish(candidate.finishReason, index);
  if (candidate.finishReason) reply.isComplete = true;
}
