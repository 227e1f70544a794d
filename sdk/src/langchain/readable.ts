import { attempt, type Fields, fieldsOf, listOf } from "../values/loose.ts";
import { convertInstances, isCommand, isMessage } from "./shapes.ts";

const ROLES = new Map<unknown, string>([
  ["human", "user"],
  ["ai", "assistant"],
]);

/** A value with LangChain's objects in a plain form. Message ids are left out: they are random, so no replay has them. */
export function readable(value: unknown): unknown {
  return attempt(() => convertInstances(value, readableInstance)) ?? value;
}

function readableInstance(instance: Fields): unknown {
  if (isMessage(instance)) return readableMessage(instance);
  if (isCommand(instance)) {
    const { update, goto, resume } = instance;
    return { update, goto: Array.isArray(goto) && goto.length === 0 ? undefined : goto, resume };
  }
  if (instance.lg_name === "Send") return { node: instance.node, args: instance.args };
  if (typeof instance.toChatMessages === "function") return instance.messages ?? instance.value;
  return undefined;
}

function readableMessage(message: Fields): Fields {
  const { type, role, content, name, id, tool_calls, invalid_tool_calls, tool_call_id } = message;
  if (type === "remove") return { remove: id };
  const toolCalls = [...listOf(tool_calls), ...listOf(invalid_tool_calls)]
    .map(fieldsOf)
    .map((call) => ({ id: call.id, name: call.name, arguments: call.args }));
  return {
    role: ROLES.get(type) ?? role ?? type,
    content,
    name,
    toolCalls: toolCalls.length > 0 ? toolCalls : undefined,
    toolCallId: tool_call_id,
  };
}
