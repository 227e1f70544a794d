import type { Reply } from "../model-calls/reply.ts";
import { type Fields, fieldsOf, itemsOf, listOf, numberOf } from "../values/loose.ts";

export function readResult(body: unknown, reply: Reply): void {
  const result = fieldsOf(body);
  const { id, modelId } = fieldsOf(result.response);
  reply.identify(id, modelId);
  for (const part of itemsOf(result.content)) readPart(part, reply);
  readFinish(result, reply);
}

/** A part of a stream, or of a result's content. */
export function readPart(event: unknown, reply: Reply): void {
  const part = fieldsOf(event);
  switch (part.type) {
    case "response-metadata":
      reply.identify(part.id, part.modelId);
      break;
    case "text":
    case "text-delta":
      reply.addText("content", part.delta ?? part.text);
      break;
    case "reasoning":
    case "reasoning-delta":
      reply.addText("reasoning", part.delta ?? part.text);
      break;
    case "tool-input-start":
    case "tool-input-delta":
      reply.addToolCall(part.id, { id: part.id, name: part.toolName, piece: part.delta });
      break;
    case "tool-call":
      reply.addToolCall(part.toolCallId, { id: part.toolCallId, name: part.toolName, input: part.input });
      break;
    case "finish":
      readFinish(part, reply);
      break;
    case "error":
      reply.fail(part.error);
      break;
  }
}

export function readEmbeddings(body: unknown, reply: Reply): void {
  const { embeddings, usage } = fieldsOf(body);
  reply.setEmbeddings(listOf(embeddings));
  reply.count({ inputTokens: numberOf(fieldsOf(usage).tokens) });
}

function readFinish({ finishReason, usage }: Fields, reply: Reply): void {
  const input = fieldsOf(fieldsOf(usage).inputTokens);
  const output = fieldsOf(fieldsOf(usage).outputTokens);
  reply.isComplete = true;
  reply.finish(fieldsOf(finishReason).unified);
  reply.count({
    inputTokens: numberOf(input.total),
    outputTokens: numberOf(output.total),
    cacheReadTokens: numberOf(input.cacheRead),
    cacheWriteTokens: numberOf(input.cacheWrite),
    reasoningTokens: numberOf(output.reasoning),
  });
}
