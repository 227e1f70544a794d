import type { Json, SpanType } from "#sdk";
import { CONTENT_NAMES, OTLP_NAMES, OTLP_PROVIDERS, OWN_NAMES } from "#sdk/toolkit";
import { spanType } from "../shapes.ts";
import { type Attributes, parsed } from "./values.ts";

/** What older `gen_ai.*` conventions and OpenInference call our attributes. The first that a span has counts. */
const OTHER_NAMES: Record<string, string[]> = {
  provider: ["gen_ai.system", "llm.provider", "llm.system"],
  model: ["llm.model_name", "embedding.model_name"],
  inputTokens: ["gen_ai.usage.prompt_tokens", "llm.token_count.prompt"],
  outputTokens: ["gen_ai.usage.completion_tokens", "llm.token_count.completion"],
  cacheReadTokens: ["llm.token_count.prompt_details.cache_read"],
  cacheWriteTokens: ["gen_ai.usage.cache_creation.input_tokens", "llm.token_count.prompt_details.cache_write"],
  reasoningTokens: ["llm.token_count.completion_details.reasoning"],
  costUsd: ["llm.cost.total"],
  toolName: ["tool.name"],
  documents: ["retrieval.documents"],
  sessionId: ["session.id"],
  userId: ["enduser.id"],
  input: [CONTENT_NAMES.llm.input, CONTENT_NAMES.tool.input, "llm.input_messages", "gen_ai.prompt", "input.value"],
  output: [
    CONTENT_NAMES.llm.output,
    CONTENT_NAMES.tool.output,
    "llm.output_messages",
    "gen_ai.completion",
    "output.value",
  ],
};
const NAMES = Object.keys({ ...OTLP_NAMES, ...OTHER_NAMES }).map(
  (ours) => [ours, [OTLP_NAMES[ours] ?? [], OTHER_NAMES[ours] ?? []].flat()] as const,
);

/** By `gen_ai.operation.name` or `openinference.span.kind`. */
const TYPES = new Map<string, SpanType>([
  ...["chat", "text_completion", "generate_content", "embeddings", "llm", "embedding"].map(
    (name) => [name, "llm"] as const,
  ),
  ...["execute_tool", "tool"].map((name) => [name, "tool"] as const),
  ...["retrieval", "retriever", "reranker"].map((name) => [name, "retrieval"] as const),
  ...["invoke_agent", "create_agent", "invoke_workflow", "agent", "chain"].map((name) => [name, "agent"] as const),
]);
/** Lists that instrumentations flatten to keys such as `llm.input_messages.0.message.role`. */
const FLATTENED =
  /^(llm\.(?:in|out)put_messages|retrieval\.documents|gen_ai\.(?:prompt|completion))\.(\d{1,5})\.(?:message\.|document\.)?(.+)$/;

/** Gives a span's attributes the SDK's names, whichever convention they came in. The rest keep their own. */
export function translate(attributes: Attributes): { type: SpanType; attributes: Attributes } {
  const take = (name: string): Json | undefined => {
    const value = attributes.get(name);
    attributes.delete(name);
    return value;
  };
  const ownType = spanType.safeParse(take(OWN_NAMES.type)).data;
  const sentAsJson = take(OWN_NAMES.json);
  for (const name of Array.isArray(sentAsJson) ? sentAsJson.filter((one) => typeof one === "string") : [])
    attributes.set(name, parsed(attributes.get(name) ?? null));
  if (!ownType) unflatten(attributes);

  for (const [ours, names] of NAMES) {
    const name = names.find((one) => attributes.has(one));
    if (name === undefined) continue;
    const value = take(name) ?? null;
    attributes.set(ours, ownType ? value : normalized(ours, value));
  }
  const provider = Object.entries(OTLP_PROVIDERS).find(([, name]) => name === attributes.get("provider"));
  if (provider) attributes.set("provider", provider[0]);

  const kind = attributes.get("operation") ?? attributes.get("openinference.span.kind");
  const type =
    ownType ??
    TYPES.get(typeof kind === "string" ? kind.toLowerCase() : "") ??
    (attributes.has("model") && !kind ? "llm" : "custom");
  return { type, attributes };
}

function normalized(key: string, value: Json): Json {
  const isCount = key.endsWith("Tokens") || key === "costUsd";
  if (isCount && typeof value === "string" && /^\d+(\.\d+)?$/.test(value)) return Number(value);
  return key === "input" || key === "output" || key === "documents" ? parsed(value) : value;
}

function unflatten(attributes: Attributes): void {
  const fields = [...attributes].flatMap(([key, value]) => {
    const [, list, position, field] = FLATTENED.exec(key) ?? [];
    if (!list || !field) return [];
    attributes.delete(key);
    const name = list === "retrieval.documents" && field === "content" ? "text" : field;
    return { list, position: Number(position), entry: [name, value] as const };
  });
  for (const [list, ofList] of Map.groupBy(fields, (field) => field.list)) {
    const items = Map.groupBy(
      ofList.sort((a, b) => a.position - b.position),
      (field) => field.position,
    );
    attributes.set(
      list,
      [...items.values()].map((item) => Object.fromEntries(item.map((field) => field.entry))),
    );
  }
}
