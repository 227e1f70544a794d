import { ApiError, GoogleGenAI } from "@google/genai";
import { expect, test } from "vitest";
import { replay } from "../replay/index.ts";
import { mockModels, PIECES, sendJson } from "../testing/mock-models.ts";
import { apiKey } from "../testing/model-clients.ts";
import { collect, recorder } from "../testing/recorder.ts";
import { expectPricedAndReplayed } from "../testing/traced-use.ts";
import { wrapGoogleGenAI } from "./index.ts";

const model = "gemini-3.8-flash";
const TEXT = PIECES.join("");
const weather = {
  tool: async () => ({ functionDeclarations: [{ name: "weather" }] }),
  callTool: async () => [{ functionResponse: { name: "weather", response: { sky: "sunny" } } }],
};

async function setUp(mock = {}, httpOptions = {}) {
  const { url, requests } = await mockModels(mock);
  const { tracer, last } = recorder();
  const client = wrapGoogleGenAI(new GoogleGenAI({ apiKey, httpOptions: { baseUrl: url, ...httpOptions } }), tracer);
  return { client, tracer, requests, last };
}

test.each([
  [
    "a chat",
    async (client) => {
      const chat = client.chats.create({ model });
      await collect(await chat.sendMessageStream({ message: "Weather?" }));
      return (await chat.sendMessage({ message: "And tomorrow?" })).text;
    },
    TEXT,
  ],
  [
    "automatic function calling",
    async (client) =>
      (await client.models.generateContent({ model, contents: "?", config: { tools: [weather] } })).text,
    TEXT,
  ],
  [
    "embedContent",
    async (client) => (await client.models.embedContent({ model: "gemini-embedding-001", contents: "a" })).embeddings,
    [{ values: [0, 0.125, 0.25, 0.375] }],
  ],
])("%s works, is priced and replays", async (_name, use, result) => {
  await expectPricedAndReplayed(await setUp(), use, result);
});

test("a call that runs out of retries replays as the same ApiError", async () => {
  const { client, last } = await setUp(
    { intercept: (response) => sendJson(response, 429, { error: { message: "Not now" } }) },
    { retryOptions: { attempts: 2, initialDelay: 0.001 } },
  );
  const agent = () => client.models.generateContent({ model, contents: "Weather?" });
  const { message } = await agent().catch((error) => error);
  const { error } = await replay(last(), agent);
  expect(error).toBeInstanceOf(ApiError);
  expect(error).toMatchObject({ message, status: 429 });
});
