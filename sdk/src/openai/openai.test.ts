import OpenAI, { AzureOpenAI } from "openai";
import { zodResponseFormat, zodTextFormat } from "openai/helpers/zod";
import { expect, test, vi } from "vitest";
import { z } from "zod";
import { mockModels, PIECES } from "../testing/mock-models.ts";
import { apiKey, schema } from "../testing/model-clients.ts";
import { collect, recorder } from "../testing/recorder.ts";
import { runScript } from "../testing/script.ts";
import { expectPricedAndReplayed } from "../testing/traced-use.ts";
import { wrapOpenAI } from "./index.ts";

const model = "gpt-6-luna";
const chat = { model, messages: [{ role: "user", content: "Weather?" }] };
const City = z.object({ city: z.string() });
const TEXT = PIECES.join("");

/** Whatever address the client has, its `fetch` goes to the mock. */
async function setUp(settings = {}, options = {}, Client = OpenAI) {
  const { url, requests } = await mockModels();
  const { tracer, last } = recorder();
  const toMock = (address, init) => fetch(url + new URL(address).pathname, init);
  const client = wrapOpenAI(new Client({ apiKey, fetch: toMock, ...settings }), tracer, options);
  return { client, tracer, requests, last };
}

const weather = { name: "weather", description: "", parameters: schema, parse: JSON.parse, function: () => "sunny" };
const tools = [{ type: "function", function: weather }];

test.each([
  [
    "withResponse",
    async (client) => (await client.chat.completions.create(chat).withResponse()).request_id,
    "request-1",
  ],
  [
    "asResponse",
    async (client) => (await (await client.chat.completions.create(chat).asResponse()).clone().json()).id,
    "reply-1",
  ],
  [
    "withOptions",
    async (client) => (await client.withOptions({ timeout: 9000 }).responses.create({ model })).output_text,
    TEXT,
  ],
  ["chat stream", (client) => client.chat.completions.stream(chat).finalContent(), TEXT],
  ["responses stream", async (client) => (await client.responses.stream({ model }).finalResponse()).output_text, TEXT],
  [
    "chat parse",
    async (client) => {
      const stream = client.chat.completions.stream({ ...chat, response_format: zodResponseFormat(City, "city") });
      return (await stream.finalMessage()).parsed.city;
    },
    "Paris",
  ],
  [
    "responses parse",
    async (client) =>
      (await client.responses.parse({ model, text: { format: zodTextFormat(City, "city") } })).output_parsed.city,
    "Paris",
  ],
  [
    "tee",
    async (client) => {
      const halves = (await client.chat.completions.create({ ...chat, stream: true })).tee();
      return (await Promise.all(halves.map(collect))).map((chunks) => chunks.length);
    },
    [6, 6],
  ],
  ["runTools", (client) => client.chat.completions.runTools({ ...chat, tools }).finalContent(), TEXT],
  [
    "streamed runTools",
    (client) => client.chat.completions.runTools({ ...chat, tools, stream: true }).finalContent(),
    TEXT,
  ],
  [
    "embeddings",
    async (client) =>
      (await client.embeddings.create({ model: "text-embedding-3-small", input: "a" })).data[0].embedding,
    [0, 0.125, 0.25, 0.375],
  ],
])("%s works, is priced and replays", async (_name, use, result) => {
  await expectPricedAndReplayed(await setUp(), use, result);
});

test.each([
  ["https://api.openai.com/v1", {}, "openai", true],
  ["https://api.openai.com/v1", { streamUsage: false }, "openai", false],
  ["https://api.groq.com/openai/v1", {}, "groq", false],
  ["https://openrouter.ai/api/v1", {}, "openrouter", false],
  ["http://localhost:11434/v1", { streamUsage: true }, "ollama", true],
  ["https://proxy.test/v1", { provider: "acme" }, "acme", false],
])("at %s with %o, the provider is %s, and usage is asked for: %s", async (baseURL, options, provider, isAsked) => {
  const { client, requests, last } = await setUp({ baseURL }, options);
  const body = Object.freeze({ ...chat, stream: true });
  expect(await (await client.chat.completions.create(body).asResponse()).text()).not.toContain("usage");
  expect("stream_options" in requests[0].body).toBe(isAsked);
  expect([last().attributes.provider, "inputTokens" in last().attributes]).toEqual([provider, isAsked]);
});

test("a caller who asks for usage gets it", async () => {
  const { client } = await setUp();
  const stream = await client.chat.completions.create({
    ...chat,
    stream: true,
    stream_options: { include_usage: true },
  });
  expect((await collect(stream)).at(-1).usage.total_tokens).toBe(120);
});

test("an Azure client is traced", async () => {
  const { client, last } = await setUp({ endpoint: "https://acme.openai.azure.com", apiVersion: "1" }, {}, AzureOpenAI);
  await client.chat.completions.create({ ...chat, temperature: 0.5 });
  expect(last().attributes).toMatchObject({ provider: "azure", temperature: 0.5, inputTokens: 100 });
});

test("a reply that nobody reads still ends its span, and other requests have none", async () => {
  const { client, tracer, last } = await setUp();
  await tracer.trace("agent", async () => {
    await client.chat.completions.create(chat).asResponse();
    await expect(client.models.list()).rejects.toThrow(OpenAI.NotFoundError);
  });
  expect((await vi.waitFor(last)).spans).toMatchObject([{ status: "success", attributes: { outputTokens: 20 } }]);
});

test("vectors are never the output, and too many are not kept at all", async () => {
  const { client, last } = await setUp();
  await client.embeddings.create({ model: "text-embedding-3-small", input: Array(40).fill("a"), dimensions: 1536 });
  expect(last().attributes).toMatchObject({ output: { vectors: 40, dimensions: 1536 }, "replay.lost": true });
  expect(JSON.stringify(last()).length).toBeLessThan(2000);
});

test("an MCP server's headers are not recorded", async () => {
  const { client, last } = await setUp();
  await client.responses.create({
    model,
    tools: [{ type: "mcp", server_label: "wiki", headers: { "x-pin": "4711" } }],
  });
  expect(last().attributes.input.tools).toEqual([{ type: "mcp", server_label: "wiki" }]);
});

test("a stream that is dropped ends as unfinished", async () => {
  const { env } = await mockModels();
  const source = `
    import OpenAI from "openai";
    import { createTracer } from "tracepilot";
    import { wrapOpenAI } from "tracepilot/openai";
    const collecting = setInterval(gc, 10);
    const exporter = { export: ({ status }) => (console.log(status), process.exit()) };
    const client = wrapOpenAI(new OpenAI(), createTracer({ exporter }));
    client.responses.create({ model: "${model}", stream: true }).then(() => {});`;
  expect(await runScript(source, env, ["--expose-gc"])).toMatchObject({ stdout: "unfinished\n", code: 0 });
});

test("something that is no client is refused", () => {
  expect(() => wrapOpenAI({}, recorder().tracer)).toThrow('Pass a client made by a current version of "openai"');
});
