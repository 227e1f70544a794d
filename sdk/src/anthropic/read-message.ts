import type { ReadReply, Reply } from "../model-calls/reply.ts";
import { type Fields, fieldsOf, itemsOf, numberOf, sumOf, textOf, without } from "../values/loose.ts";

/** Reads one message, whole or as events. */
export function messageReader(): ReadReply {
  // A later report may repeat only some of the three counts that make up the input.
  const usage: Fields = {};

  function count(reported: unknown, reply: Reply): void {
    for (const [key, value] of Object.entries(fieldsOf(reported))) usage[key] = value ?? usage[key];
    const { input_tokens: fresh, cache_read_input_tokens: read, cache_creation_input_tokens: written } = usage;
    reply.count({
      inputTokens: sumOf(fresh, read, written),
      outputTokens: numberOf(usage.output_tokens),
      cacheReadTokens: numberOf(read),
      cacheWriteTokens: numberOf(written),
      reasoningTokens: numberOf(fieldsOf(usage.output_tokens_details).thinking_tokens),
    });
  }

  return (body, reply) => {
    const event = fieldsOf(body);
    const delta = fieldsOf(event.delta);
    switch (event.type) {
      case "message_start": {
        const message = fieldsOf(event.message);
        readMessage(message, reply);
        // Its output count is a placeholder, which would pass for the total if the stream were cut short.
        count(without(fieldsOf(message.usage), "output_tokens", "output_tokens_details"), reply);
        break;
      }
      case "content_block_start":
        readBlock(fieldsOf(event.content_block), event.index, reply);
        break;
      case "content_block_delta":
        readBlock(delta, event.index, reply);
        break;
      case "message_delta":
        reply.finish(delta.stop_reason);
        count(event.usage, reply);
        break;
      case "message_stop":
        reply.isComplete = true;
        break;
      default:
        reply.fail(event.error);
        readMessage(event, reply);
        count(event.usage, reply);
    }
  };
}

function readMessage(message: Fields, reply: Reply): void {
  reply.identify(message.id, message.model);
  for (const [at, block] of itemsOf(message.content).entries()) readBlock(block, at, reply);
  reply.finish(message.stop_reason);
}

/** A block, or a delta of one. */
function readBlock(block: Fields, key: unknown, reply: Reply): void {
  reply.addText("content", block.text);
  reply.addText("reasoning", block.thinking);
  if (textOf(block.type)?.endsWith("tool_use") || block.type === "input_json_delta")
    reply.addToolCall(key, { id: block.id, name: block.name, input: block.input, piece: block.partial_json });
}
