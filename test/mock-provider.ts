import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { crc32 } from "node:zlib";
import { onTestFinished } from "vitest";

/**
 * A model provider over real HTTP: OpenAI's chat and embeddings, and Anthropic's messages. `provider.reply` gets the
 * prompt and returns text, or `{ text, ending: "hang" | "drop" | "error" }`, or `{ status }`.
 */
export async function mockProvider() {
  const provider = {
    url: "",
    requests: [],
    intentRequests: [],
    intent: "SEMANTIC",
    embedded: [],
    cancelled: 0,
    embeddingStatus: 200,
    reply: (_prompt) => "NO_ANSWER",
  };
  const server = createServer(async (request, response) => {
    const body = await json(request);
    // Whether the router is unsure depends on fitted weights, so its calls are kept apart from the others.
    const asksForIntent = body.messages?.[0].content.includes?.("Reply RELATIONAL");
    (asksForIntent ? provider.intentRequests : provider.requests).push({
      path: request.url,
      headers: request.headers,
      body,
    });
    const refuse = (status) => {
      response.writeHead(status, { "content-type": "application/json", "retry-after-ms": "1" });
      response.end(JSON.stringify({ error: { message: `Refused ${request.headers.authorization}` } }));
    };

    if (request.url.endsWith("/embeddings")) {
      if (provider.embeddingStatus !== 200) return refuse(provider.embeddingStatus);
      provider.embedded.push(...body.input);
      const data = body.input.map((text, index) => ({ index, embedding: bagOfWords(text, body.model.length * 16) }));
      return response.setHeader("content-type", "application/json").end(JSON.stringify({ data }));
    }

    const { content } = body.messages.at(-1);
    const planned = asksForIntent ? provider.intent : provider.reply(content[0].text ?? content);
    const { text, ending, status } = typeof planned === "string" ? { text: planned } : planned;
    if (status) return refuse(status);
    response
      .setHeader("content-type", "text/event-stream")
      .on("close", () => response.writableEnded || provider.cancelled++);
    const dialect = request.url.endsWith("/messages") ? ANTHROPIC : OPENAI;
    const send = (events) => {
      for (const event of events)
        response.write(`${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`);
    };
    send(dialect.start);
    for (const piece of text.match(/.{1,7}/gs)) send([dialect.delta(piece)]);
    await sleep(10);
    if (ending === "drop") response.destroy();
    if (ending === "error") send([{ error: { message: "The upstream is overloaded" } }]);
    if (!ending) send(dialect.end);
    if (ending !== "hang") response.end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  provider.url = `http://127.0.0.1:${server.address().port}/v1`;
  return provider;
}

/** Variables that send a role's calls to the mock. */
export function using(provider, variable, model = "small") {
  return {
    [variable]: `openai-compatible:${model}`,
    OPENAI_COMPATIBLE_BASE_URL: provider.url,
    OPENAI_COMPATIBLE_API_KEY: "key-for-tests",
  };
}

/** The number that the prompt gives to the passage holding the text. */
export function numberOf(prompt, text) {
  return Number([...prompt.slice(0, prompt.indexOf(text)).matchAll(/^\[(\d+)\]/gm)].at(-1)[1]);
}

function bagOfWords(text, dimensions) {
  const vector = Array(dimensions).fill(0.01);
  for (const word of text.toLowerCase().match(/\w+/g) ?? []) vector[crc32(word) % dimensions]++;
  return vector;
}

const OPENAI = {
  start: [],
  delta: (content) => ({ choices: [{ index: 0, delta: { content } }] }),
  end: [
    { choices: [{ index: 0, delta: {}, finish_reason: "stop" }] },
    { choices: [], usage: { prompt_tokens: 9, completion_tokens: 9 } },
  ],
};

const ANTHROPIC = {
  start: [
    { type: "message_start", message: { id: "m", role: "assistant", content: [], usage: { input_tokens: 9 } } },
    { type: "content_block_start", index: 0, content_block: { type: "text", text: "" } },
  ],
  delta: (text) => ({ type: "content_block_delta", index: 0, delta: { type: "text_delta", text } }),
  end: [
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: "end_turn" }, usage: { output_tokens: 9 } },
    { type: "message_stop" },
  ],
};
