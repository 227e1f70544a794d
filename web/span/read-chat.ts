import { type Fields, fieldsOf, isFields, listOf, parsed, stringOf, without } from "./loose.ts";

export interface Part {
  kind: "content" | "reasoning" | "call" | "result";
  tool?: string;
  value: unknown;
}

export interface Message {
  role: string;
  parts: Part[];
}

export interface Chat {
  messages: Message[];
  /** What came with the messages, such as tools and settings. */
  others: Fields;
}

const MESSAGE_LISTS = ["messages", "contents", "input"];
const INSTRUCTIONS = ["system", "instructions", "systemInstruction"];
/** OpenAI's Responses API lists these beside messages, with no role. */
const ROLES_OF_ITEMS = new Map<unknown, string>([
  ["function_call", "assistant"],
  ["reasoning", "assistant"],
  ["function_call_output", "tool"],
]);

/** Reads the messages of OpenAI, Anthropic, Gemini, the AI SDK, LangChain and OpenTelemetry's conventions. */
export function readChat(value: unknown): Chat | undefined {
  const bare = messagesIn(Array.isArray(value) ? value : [value]);
  if (bare) return { messages: bare, others: {} };
  const fields = fieldsOf(value);
  for (const key of MESSAGE_LISTS) {
    const list = fields[key];
    const messages = messagesIn(
      stringOf(list) && fields.instructions ? [{ role: "user", content: list }] : listOf(list),
    );
    if (!messages) continue;
    const system = INSTRUCTIONS.flatMap((name) => partsOf(fieldsOf(fields[name]).parts ?? fields[name]));
    return {
      messages: system.length > 0 ? [{ role: "system", parts: system }, ...messages] : messages,
      others: without(fields, key, ...INSTRUCTIONS),
    };
  }
  return undefined;
}

function messagesIn(items: unknown[]): Message[] | undefined {
  const messages = items.flatMap((item) => messageOf(fieldsOf(item)) ?? []);
  return items.length > 0 && messages.length === items.length ? messages : undefined;
}

function messageOf(fields: Fields): Message | undefined {
  const implied = ROLES_OF_ITEMS.get(fields.type);
  if (implied) return { role: implied, parts: [partOf(fields)] };
  const role = stringOf(fields.role);
  const calls = [...listOf(fields.toolCalls ?? fields.tool_calls), ...flattenedCalls(fields)];
  // A record of a person has a role too.
  if (!role || !("content" in fields || "parts" in fields || calls.length > 0)) return undefined;
  const content = partsOf(fields.content ?? fields.parts).map((part): Part => {
    const isResult = role === "tool" && part.kind === "content";
    return isResult ? { kind: "result", tool: stringOf(fields.name), value: parsed(part.value) } : part;
  });
  const reasoning = partsOf(fields.reasoning).map((part): Part => ({ ...part, kind: "reasoning" }));
  return { role, parts: [...reasoning, ...content, ...partsOf(fields.refusal), ...calls.map(callOf)] };
}

/** OpenInference and older conventions have keys such as `tool_calls.0.tool_call.function.name`. */
function flattenedCalls(fields: Fields): Fields[] {
  return Object.keys(fields)
    .filter((key) => /^tool_calls\.\d+\..*name$/.test(key))
    .map((key) => ({ name: fields[key], arguments: fields[key.replace(/name$/, "arguments")] }));
}

function partsOf(content: unknown): Part[] {
  if (content === undefined || content === null || content === "") return [];
  return (Array.isArray(content) ? content : [content]).map(partOf);
}

function partOf(part: unknown): Part {
  if (!isFields(part)) return { kind: "content", value: part };
  const type = stringOf(part.type) ?? "";
  if (part.functionCall || /^(tool[_-](use|call)|function_call)$/.test(type)) return callOf(part.functionCall ?? part);
  if (part.functionResponse || /^(tool[_-]result|tool_call_response|function_call_output)$/.test(type)) {
    const { name, toolName, content, output, response, result } = fieldsOf(part.functionResponse ?? part);
    return { kind: "result", tool: stringOf(name ?? toolName), value: parsed(content ?? output ?? response ?? result) };
  }
  const isThought = type === "thinking" || type === "reasoning" || part.thought === true;
  const text = stringOf(part.text ?? part.thinking ?? (type === "text" || isThought ? part.content : undefined));
  return { kind: isThought ? "reasoning" : "content", value: text ?? part };
}

function callOf(call: unknown): Part {
  const fields = fieldsOf(fieldsOf(call).function ?? call);
  const value = parsed(fields.arguments ?? fields.input ?? fields.args);
  return { kind: "call", tool: stringOf(fields.name ?? fields.toolName), value };
}
