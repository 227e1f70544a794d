import type { Reply } from "../model-calls/reply.ts";
import { type Fields, fieldsOf, itemsOf, numberOf } from "../values/loose.ts";

/** A chat completion, or one of its chunks. */
export function readChat(event: unknown, reply: Reply): void {
  if (event === "[DONE]") reply.isComplete = true;
  const chunk = fieldsOf(event);
  const groq = fieldsOf(chunk.x_groq);
  reply.identify(chunk.id, chunk.model);
  reply.fail(chunk.error ?? groq.error);
  for (const [at, choice] of itemsOf(chunk.choices).entries()) readChoice(choice, numberOf(choice.index) ?? at, reply);

  const usage = fieldsOf(chunk.usage ?? groq.usage);
  const input = fieldsOf(usage.prompt_tokens_details);
  reply.count({
    inputTokens: numberOf(usage.prompt_tokens),
    outputTokens: numberOf(usage.completion_tokens),
    cacheReadTokens: numberOf(input.cached_tokens),
    cacheWriteTokens: numberOf(input.cache_write_tokens),
    reasoningTokens: numberOf(fieldsOf(usage.completion_tokens_details).reasoning_tokens),
  });
}

export function readEmbeddings(body: unknown, reply: Reply): void {
  const { data, model, usage, error } = fieldsOf(body);
  reply.identify(undefined, model);
  reply.fail(error);
  if (data) reply.setEmbeddings(itemsOf(data).map(({ embedding }) => embedding));
  reply.count({ inputTokens: numberOf(fieldsOf(usage).prompt_tokens) });
}

function readChoice(choice: Fields, index: number, reply: Reply): void {
  const message = fieldsOf(choice.delta ?? choice.message);
  reply.addText("reasoning", message.reasoning ?? message.reasoning_content, index);
  reply.addText("content", message.content ?? fieldsOf(message.audio).transcript, index);
  reply.addText("refusal", message.refusal, index);
  for (const [at, call] of itemsOf(message.tool_calls).entries()) {
    const { name, arguments: json, input } = fieldsOf(call.function ?? call.custom);
    reply.addToolCall(call.index ?? call.id ?? at, { id: call.id, name, piece: json ?? input }, index);
  }
  reply.finish(choice.finish_reason, index);
  reply.fail(choice.error);
}
