import type { Reply } from "../model-calls/reply.ts";
import { type Fields, fieldsOf, itemsOf, numberOf, textOf } from "../values/loose.ts";

/** A response of the Responses API, or one of its events. */
export function readResponse(body: unknown, reply: Reply): void {
  const event = fieldsOf(body);
  switch (event.type) {
    case undefined:
      readWhole(event, reply);
      break;
    case "response.output_text.delta":
      reply.addText("content", event.delta);
      break;
    case "response.refusal.delta":
      reply.addText("refusal", event.delta);
      break;
    case "response.reasoning_text.delta":
    case "response.reasoning_summary_text.delta":
      reply.addText("reasoning", event.delta);
      break;
    case "response.function_call_arguments.delta":
    case "response.custom_tool_call_input.delta":
      reply.addToolCall(event.output_index, { piece: event.delta });
      break;
    case "response.output_item.added":
    case "response.output_item.done":
      readToolCall(fieldsOf(event.item), event.output_index, reply);
      break;
    case "error":
      reply.fail(event.error ?? event);
      break;
    default:
      readWhole(fieldsOf(event.response), reply);
  }
}

function readWhole(response: Fields, reply: Reply): void {
  reply.identify(response.id, response.model);
  reply.fail(response.error);
  // The last event of a stream repeats all that came before it.
  if (!reply.hasContent) for (const [at, item] of itemsOf(response.output).entries()) readItem(item, at, reply);
  if (["completed", "incomplete", "failed", "cancelled"].includes(String(response.status))) {
    reply.isComplete = true;
    reply.finish(fieldsOf(response.incomplete_details).reason ?? response.status);
  }
  const usage = fieldsOf(response.usage);
  const input = fieldsOf(usage.input_tokens_details);
  reply.count({
    inputTokens: numberOf(usage.input_tokens),
    outputTokens: numberOf(usage.output_tokens),
    cacheReadTokens: numberOf(input.cached_tokens),
    cacheWriteTokens: numberOf(input.cache_write_tokens),
    reasoningTokens: numberOf(fieldsOf(usage.output_tokens_details).reasoning_tokens),
  });
}

function readItem(item: Fields, at: number, reply: Reply): void {
  for (const part of [...itemsOf(item.summary), ...itemsOf(item.content)]) {
    reply.addText(item.type === "reasoning" ? "reasoning" : "content", part.text);
    reply.addText("refusal", part.refusal);
  }
  readToolCall(item, at, reply);
}

/** A built-in tool, such as `web_search_call`, has no name but its type. */
function readToolCall(item: Fields, key: unknown, reply: Reply): void {
  const type = textOf(item.type);
  if (!type?.endsWith("_call")) return;
  const input = item.arguments ?? item.input ?? item.action;
  reply.addToolCall(key, { id: item.call_id ?? item.id, name: item.name ?? type, input });
}
