// One reply in each provider's form: `whole` is the body, and `events` the same reply as a stream.
// Each used 100 input tokens, 40 of them from a cache, and 20 output tokens, 5 of them for reasoning.

const textOf = ({ pieces }) => pieces.join("");

export function chatReply(reply, { model, stream_options }) {
  const { pieces, tool } = reply;
  const envelope = { id: "reply-1", created: 1_800_000_000, model };
  const finish_reason = tool ? "tool_calls" : "stop";
  const usage = {
    prompt_tokens: 100,
    completion_tokens: 20,
    total_tokens: 120,
    prompt_tokens_details: { cached_tokens: 40 },
    completion_tokens_details: { reasoning_tokens: 5 },
  };
  const call = (json) => ({ id: "call-1", type: "function", function: { name: tool, arguments: json } });
  const chunk = (delta, reason = null) => ({
    ...envelope,
    object: "chat.completion.chunk",
    choices: [{ index: 0, delta, finish_reason: reason }],
    ...(stream_options?.include_usage && { usage: null }),
  });
  const message = tool ? { content: null, tool_calls: [call(textOf(reply))] } : { content: textOf(reply) };
  return {
    whole: {
      ...envelope,
      object: "chat.completion",
      choices: [{ index: 0, message: { role: "assistant", ...message }, finish_reason }],
      usage,
    },
    events: [
      chunk({ role: "assistant", ...(tool && { tool_calls: [{ index: 0, ...call("") }] }) }),
      ...pieces.map((piece) =>
        chunk(tool ? { tool_calls: [{ index: 0, function: { arguments: piece } }] } : { content: piece }),
      ),
      chunk({}, finish_reason),
      ...(stream_options?.include_usage ? [{ ...chunk(), choices: [], usage }] : []),
      "[DONE]",
    ],
  };
}

export function responsesReply(reply, { model }) {
  const { pieces, tool } = reply;
  const text = textOf(reply);
  const part = (text) => ({ type: "output_text", text, annotations: [] });
  const item = (status, text) =>
    tool
      ? { type: "function_call", id: "item-1", call_id: "call-1", name: tool, arguments: text, status }
      : { type: "message", id: "item-1", role: "assistant", content: text ? [part(text)] : [], status };
  const started = { id: "reply-1", object: "response", created_at: 1_800_000_000, model, status: "in_progress" };
  const usage = {
    input_tokens: 100,
    output_tokens: 20,
    input_tokens_details: { cached_tokens: 40 },
    output_tokens_details: { reasoning_tokens: 5 },
  };
  const whole = { ...started, status: "completed", output: [item("completed", text)], usage };
  const place = { item_id: "item-1", output_index: 0, ...(!tool && { content_index: 0 }) };
  const content = tool
    ? pieces.map((delta) => ({ type: "response.function_call_arguments.delta", ...place, delta }))
    : [
        { type: "response.content_part.added", ...place, part: part("") },
        ...pieces.map((delta) => ({ type: "response.output_text.delta", ...place, delta })),
        { type: "response.output_text.done", ...place, text },
        { type: "response.content_part.done", ...place, part: part(text) },
      ];
  const events = [
    { type: "response.created", response: { ...started, output: [] } },
    { type: "response.output_item.added", output_index: 0, item: item("in_progress", "") },
    ...content,
    { type: "response.output_item.done", output_index: 0, item: whole.output[0] },
    { type: "response.completed", response: whole },
  ];
  return { whole, events: events.map((event, sequence_number) => ({ ...event, sequence_number })) };
}

export function anthropicReply(reply, { model }) {
  const { pieces, tool } = reply;
  const stop_reason = tool ? "tool_use" : "end_turn";
  const input = { input_tokens: 60, cache_read_input_tokens: 40, cache_creation_input_tokens: 0 };
  const output = { output_tokens: 20, output_tokens_details: { thinking_tokens: 5 } };
  const envelope = { id: "reply-1", type: "message", role: "assistant", model, stop_sequence: null };
  const block = (text) =>
    tool ? { type: "tool_use", id: "call-1", name: tool, input: JSON.parse(text || "{}") } : { type: "text", text };
  const delta = (piece) =>
    tool ? { type: "input_json_delta", partial_json: piece } : { type: "text_delta", text: piece };
  const started = { ...envelope, content: [], stop_reason: null, usage: { ...input, output_tokens: 1 } };
  return {
    whole: { ...envelope, content: [block(textOf(reply))], stop_reason, usage: { ...input, ...output } },
    events: [
      { type: "message_start", message: started },
      { type: "content_block_start", index: 0, content_block: block("") },
      ...pieces.map((piece) => ({ type: "content_block_delta", index: 0, delta: delta(piece) })),
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason, stop_sequence: null }, usage: { input_tokens: 60, ...output } },
      { type: "message_stop" },
    ],
  };
}

export function googleReply(reply, { model }) {
  const { pieces, tool } = reply;
  const usage = { cachedContentTokenCount: 40, candidatesTokenCount: 15, thoughtsTokenCount: 5 };
  const chunk = (part, finishReason) => ({
    responseId: "reply-1",
    modelVersion: model,
    candidates: [{ index: 0, content: { role: "model", parts: [part] }, finishReason }],
    usageMetadata: { promptTokenCount: 100, ...(finishReason && usage) },
  });
  const call = tool && { functionCall: { id: "call-1", name: tool, args: JSON.parse(textOf(reply)) } };
  const whole = chunk(call || { text: textOf(reply) }, "STOP");
  const chunks = pieces.map((text, at) => chunk({ text }, at === pieces.length - 1 ? "STOP" : undefined));
  return { whole, events: tool ? [whole] : chunks };
}

const vectorOf = (at, dimensions = 4) => Array.from({ length: dimensions }, (_, place) => (at + place) / 8);

export function embeddingsReply(_reply, { model, input, encoding_format, dimensions }) {
  const encode = (vector) =>
    encoding_format === "base64" ? Buffer.from(Float32Array.from(vector).buffer).toString("base64") : vector;
  const data = [input].flat().map((_, index) => ({ index, embedding: encode(vectorOf(index, dimensions)) }));
  return { whole: { object: "list", model, data, usage: { prompt_tokens: 100, total_tokens: 100 } } };
}

export function googleEmbeddingsReply(_reply, { requests }) {
  const embeddings = requests.map((_, at) => ({ values: vectorOf(at) }));
  return { whole: { embeddings, usageMetadata: { promptTokenCount: 100 } } };
}
