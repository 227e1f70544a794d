import Anthropic from "@anthropic-ai/sdk";
import { betaZodTool } from "@anthropic-ai/sdk/helpers/beta/zod";
import { zodOutputFormat } from "@anthropic-ai/sdk/helpers/zod";
import { expect, test } from "vitest";
import { z } from "zod";
import { mockModels, PIECES, sendEvents } from "../testing/mock-models.ts";
import { apiKey } from "../testing/model-clients.ts";
import { recorder } from "../testing/recorder.ts";
import { expectPricedAndReplayed } from "../testing/traced-use.ts";
import { wrapAnthropic } from "./index.ts";

const request = { model: "claude-haiku-5-5", max_tokens: 50, messages: [{ role: "user", content: "Weather?" }] };
const City = z.object({ city: z.string() });
const tools = [betaZodTool({ name: "weather", description: "", inputSchema: City, run: () => "sunny" })];
const TEXT = PIECES.join("");

async function setUp(mock = {}) {
  const { url, requests } = await mockModels(mock);
  const { tracer, last } = recorder();
  return { client: wrapAnthropic(new Anthropic({ apiKey, baseURL: url }), tracer), tracer, requests, last };
}

test.each([
  ["withResponse", async (client) => (await client.messages.create(request).withResponse()).response.status, 200],
  [
    "withOptions",
    async (client) => (await client.withOptions({ maxRetries: 0 }).messages.create(request)).id,
    "reply-1",
  ],
  ["stream", (client) => client.messages.stream(request).finalText(), TEXT],
  [
    "parse",
    async (client) =>
      (await client.messages.parse({ ...request, output_config: { format: zodOutputFormat(City) } })).parsed_output
        .city,
    "Paris",
  ],
  [
    "toolRunner",
    async (client) => (await client.beta.messages.toolRunner({ ...request, tools })).content[0].text,
    TEXT,
  ],
  [
    "streamed toolRunner",
    async (client) => (await client.beta.messages.toolRunner({ ...request, tools, stream: true })).content[0].text,
    TEXT,
  ],
])("%s works, is priced and replays", async (_name, use, result) => {
  await expectPricedAndReplayed(await setUp(), use, result);
});

test("input takes in the cache, and later counts replace earlier ones", async () => {
  const usage = { input_tokens: 3, cache_read_input_tokens: 10, cache_creation_input_tokens: 200, output_tokens: 1 };
  const events = [
    { type: "message_start", message: { content: [], usage } },
    { type: "content_block_start", index: 0, content_block: { type: "thinking", thinking: "" } },
    { type: "content_block_delta", index: 0, delta: { type: "thinking_delta", thinking: "Hm." } },
    { type: "message_delta", delta: {}, usage: { output_tokens: 4 } },
    { type: "message_delta", delta: {}, usage: { input_tokens: 5, cache_read_input_tokens: null, output_tokens: 9 } },
    { type: "message_stop" },
  ];
  const { client, last } = await setUp({ intercept: (response) => sendEvents(response, events).end() });
  await client.messages.stream(request).done();
  expect(last().usage).toEqual({ inputTokens: 215, cacheReadTokens: 10, cacheWriteTokens: 200, outputTokens: 9 });
  expect(last().attributes.output.reasoning).toBe("Hm.");
});
