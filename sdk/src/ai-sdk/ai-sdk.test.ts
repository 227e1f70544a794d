import { createOpenAI } from "@ai-sdk/openai";
import { embedMany, generateText, stepCountIs, streamText, tool, wrapEmbeddingModel, wrapLanguageModel } from "ai";
import { expect, test, vi } from "vitest";
import { z } from "zod";
import { replay } from "../replay/index.ts";
import { mockModels, PIECES } from "../testing/mock-models.ts";
import { apiKey } from "../testing/model-clients.ts";
import { parentsIn, recorder } from "../testing/recorder.ts";
import { embeddingTracingMiddleware, traceTools, tracingMiddleware } from "./index.ts";

async function setUp() {
  const { url, requests } = await mockModels();
  return { openai: createOpenAI({ apiKey, baseURL: `${url}/v1` }), requests, ...recorder() };
}

const TOOLS = {
  async: async ({ city }) => ({ city, sky: "sunny" }),
  sync: () => "sunny",
  async *streaming() {
    yield* ["looking", "sunny"];
  },
  failing: () => Promise.reject(new RangeError("No such city")),
};

test.each([generateText, streamText].flatMap((run) => Object.keys(TOOLS).map((kind) => [run.name, kind, run])))(
  "%s with a tool that is %s is traced, and replays without running it",
  async (_name, kind, run) => {
    const { openai, requests, tracer, last } = await setUp();
    const execute = vi.fn(TOOLS[kind]);
    const weather = tool({ inputSchema: z.object({ city: z.string() }), execute });
    const tools = traceTools(traceTools({ weather }, tracer), tracer);
    const model = wrapLanguageModel({ model: openai("gpt-6-luna"), middleware: tracingMiddleware(tracer) });
    const agent = () =>
      tracer.trace("agent", async () => (await run({ model, tools, prompt: "?", stopWhen: stepCountIs(3) })).text);

    const result = await agent();
    expect(result).toBe(PIECES.join(""));
    expect(last().spans.map(({ type }) => type)).toEqual(["llm", "tool", "llm"]);
    expect(parentsIn(last())).toEqual({ "chat gpt-6-luna": "agent", weather: "agent" });
    expect(last().spans[1].attributes).toMatchObject({ toolCallId: "call-1", input: { city: "Paris" } });
    expect(await replay(last(), agent)).toEqual({ result, divergence: null, replayedSteps: 3 });
    expect([requests.length, execute.mock.calls.length]).toEqual([2, 1]);
  },
);

test("a tool without execute is left alone", () => {
  const ask = tool({ inputSchema: z.object({}) });
  expect(traceTools({ ask }, recorder().tracer).ask).toBe(ask);
});

test.each([true, false])("embeddings are priced, and replay if recordVectors is on: %s", async (recordVectors) => {
  const { openai, requests, tracer, last } = await setUp();
  const middleware = embeddingTracingMiddleware(tracer, { recordVectors });
  const model = wrapEmbeddingModel({ model: openai.embedding("text-embedding-3-small"), middleware });
  const agent = async () => (await embedMany({ model, values: ["a", "b"], headers: { "x-pin": "one" } })).embeddings;
  const result = await agent();
  expect(last().attributes).toMatchObject({ operation: "embeddings", output: { vectors: 2, dimensions: 4 } });
  expect(last().costUsd).toBeCloseTo(2e-6, 10);
  expect(JSON.stringify(last())).not.toContain("x-pin");
  expect(await replay(last(), agent)).toMatchObject(
    recordVectors ? { result, divergence: null } : { divergence: { kind: "unrecorded" } },
  );
  expect(requests).toHaveLength(1);
});

test("a stream is read no further than its caller reads", async () => {
  const { tracer, last } = recorder();
  const pull = vi.fn((controller) => controller.enqueue({ type: "text-delta", id: "0", delta: "more " }));
  const { stream } = await tracingMiddleware(tracer).wrapStream({
    model: { provider: "acme", modelId: "one" },
    params: {},
    doStream: async () => ({ stream: new ReadableStream({ pull }, { highWaterMark: 0 }) }),
  });
  const reader = stream.getReader();
  await reader.read();
  await reader.cancel();
  expect(pull).toHaveBeenCalledTimes(1);
  expect(last()).toMatchObject({ status: "aborted", attributes: { output: { content: "more " } } });
});
