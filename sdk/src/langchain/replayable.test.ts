import { Document } from "@langchain/core/documents";
import { AIMessage, AIMessageChunk, ToolMessage } from "@langchain/core/messages";
import { FakeRetriever } from "@langchain/core/utils/testing";
import { Command, interrupt, MemorySaver } from "@langchain/langgraph";
import { createReactAgent } from "@langchain/langgraph/prebuilt";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { z } from "zod";
import { replay } from "../replay/index.ts";
import { collect, recorder } from "../testing/recorder.ts";
import { replayable, tracingCallbacks } from "./index.ts";
import { ask, mockOpenAI, weatherAgent, weatherTool } from "./testing/weather-agent.ts";

// LangChain logs whatever a handler throws.
beforeEach(() => void vi.spyOn(console, "error").mockImplementation(() => {}));
afterEach(() => vi.restoreAllMocks());

async function setUp(options) {
  const { tracer, last } = recorder();
  const { newModel, requests } = await mockOpenAI();
  /** Records `agent`. `again` replays it, or a changed one, and fails if the server is asked. */
  async function record(agent) {
    const result = await tracer.trace("run", () => agent());
    const recording = last();
    async function again(changed = agent) {
      const sent = requests.length;
      const replayed = await replay(recording, () => tracer.trace("run", () => changed()));
      expect(requests).toHaveLength(sent);
      return replayed;
    }
    return { result, recording, again };
  }
  const wrap = (target, classes) => replayable(target, tracer, { classes });
  return { newModel, wrap, record, last, callbacks: [tracingCallbacks(tracer, options)] };
}

const contents = ({ messages }) => messages.map(({ type, content, tool_calls }) => ({ type, content, tool_calls }));

test.each([
  ["invoked", (graph, input, callbacks) => graph.invoke(input, { callbacks })],
  ["given no handler", (graph, input) => graph.invoke(input)],
  [
    "streamed",
    async (graph, input, callbacks) => {
      const events = await collect(await graph.stream(input, { callbacks, streamMode: ["messages", "values"] }));
      return events.findLast(([mode]) => mode === "values")[1];
    },
  ],
])("a ReAct agent that is %s replays with no request", async (_how, run) => {
  const { newModel, wrap, record, last, callbacks } = await setUp();
  const work = vi.fn(({ city }) => ({ city, sky: "clear" }));
  const graph = createReactAgent({ llm: wrap(wrap(newModel())), tools: [wrap(weatherTool(work))] });
  const agent = async (question) => contents(await run(graph, ask(question), callbacks));
  const { result, recording, again } = await record(agent);
  expect(recording.usage.inputTokens).toBe(200);
  expect(recording.spans.filter(({ type }) => type === "llm")).toHaveLength(2);

  expect(await again()).toEqual({ result, divergence: null, replayedSteps: 3 });
  expect(last()).toMatchObject({ costUsd: 0 });
  expect(last().usage).toEqual({});
  expect(await again(() => agent("Weather in Rome?"))).toMatchObject({
    error: { name: "DivergenceError" },
    divergence: { kind: "changed", step: 1, path: "input.messages.0.content" },
  });
  expect(work).toHaveBeenCalledTimes(1);
});

test("a graph's own trace replays, though its message ids are new", async () => {
  const { newModel, wrap, last, callbacks } = await setUp();
  const graph = weatherAgent(wrap(newModel()), wrap(weatherTool()));
  await graph.invoke(ask(), { callbacks });
  expect(await replay(last(), () => graph.invoke(ask(), { callbacks }))).toMatchObject({ divergence: null });
});

test("a model's replies come back as they were", async () => {
  const { newModel, wrap, record } = await setUp();
  const model = wrap(newModel(), [AIMessageChunk]);
  let replies: unknown[] = [];
  const { again } = await record(async () => {
    replies = [
      await model.invoke("Hi"),
      (await collect(await model.stream("Hi"))).reduce((whole, chunk) => whole.concat(chunk)),
      await model.withStructuredOutput(z.object({ sky: z.string() })).invoke("Hi"),
      await model.invoke("fail").catch(({ message, status }) => ({ message, status })),
    ];
  });
  const [message, chunk, ...others] = replies;
  expect(await again()).toMatchObject({ divergence: null, replayedSteps: 4 });
  const essence = ({ id, content, usage_metadata, response_metadata }) => [
    id,
    content,
    usage_metadata,
    response_metadata,
  ];
  expect(replies.slice(0, 2).map(essence)).toEqual([message, chunk].map(essence));
  expect(replies.slice(0, 2).map(({ constructor: Class }) => Class)).toEqual([AIMessage, AIMessageChunk]);
  expect(replies.slice(2)).toEqual(others);
  expect((await again(() => collect(model.streamEvents("Hi")))).divergence.kind).toBe("added");
});

test("retrievers, artifacts and tools that yield replay", async () => {
  const { wrap, record } = await setUp();
  const retriever = wrap(new FakeRetriever({ output: [new Document({ pageContent: "Tides" })] }), [Document]);
  const drawing = wrap(weatherTool(() => ["Map", { at: new Date(5) }], { responseFormat: "content_and_artifact" }));
  const slow = wrap(
    weatherTool(async function* () {
      yield "looking";
      return "found";
    }),
  );
  const { result, again } = await record(async () => [
    await retriever.invoke("moon"),
    (await drawing.invoke({ type: "tool_call", id: "1", name: "weather", args: { city: "Oslo" } })).artifact,
    await slow.invoke({ city: "Rome" }),
  ]);
  retriever.output = [];
  expect(await again()).toStrictEqual({ result, divergence: null, replayedSteps: 3 });
});

test("a tool's interrupt replays, and so does its command, given the classes", async () => {
  const { newModel, wrap, record, callbacks } = await setUp();
  const work = vi.fn(() => {
    const content = interrupt("Sure?");
    return new Command({ update: { messages: [new ToolMessage({ content, tool_call_id: "call_1" })] } });
  });
  async function agent(classes = [Command, ToolMessage]) {
    const graph = weatherAgent(wrap(newModel()), wrap(weatherTool(work), classes), { checkpointer: new MemorySaver() });
    const config = { callbacks, configurable: { thread_id: "t" } };
    const paused = await graph.invoke(ask(), config);
    return [paused.__interrupt__[0].value, contents(await graph.invoke(new Command({ resume: "yes" }), config))];
  }
  const { result, again } = await record(agent);
  expect(await again()).toEqual({ result, divergence: null, replayedSteps: 4 });
  expect((await again(() => agent([]))).divergence.message).toContain("needs the classes ToolMessage, Command");
  expect(work).toHaveBeenCalledTimes(2);
});

test("what is not replayable diverges rather than runs, unless it is named in runInReplay", async () => {
  const { newModel, wrap, record, callbacks } = await setUp();
  const work = vi.fn(() => "Sunny");
  const run = (model, weather, config = { callbacks }) =>
    weatherAgent(model, weather).invoke(ask(), config).then(contents);
  const { again } = await record(() => run(wrap(newModel()), weatherTool(work)));

  expect(await again(() => run(newModel(), weatherTool(work)))).toMatchObject({
    error: { name: "DivergenceError" },
    divergence: { name: "ChatOpenAI (not wrapped in replayable)" },
  });
  expect((await again(() => newModel().stream("Hi", { callbacks }))).error.name).toBe("DivergenceError");
  expect((await again(() => new FakeRetriever().invoke("Hi", { callbacks }))).error.name).toBe("DivergenceError");
  expect((await again()).divergence.name).toBe("weather (not wrapped in replayable)");
  expect(work).toHaveBeenCalledTimes(1);

  const lenient = await setUp({ runInReplay: ["weather"] });
  const replayed = await again(() => run(wrap(newModel()), weatherTool(work), { callbacks: lenient.callbacks }));
  expect(replayed.divergence).toBeNull();
});

test("a model keeps its own callbacks, and anything else is returned with a warning", async () => {
  const { newModel, wrap } = await setUp();
  const handleLLMEnd = vi.fn();
  await wrap(newModel({ callbacks: [{ handleLLMEnd }] }).withRetry()).invoke("Hi");
  expect(handleLLMEnd).toHaveBeenCalledTimes(1);
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  expect([wrap({}), wrap(undefined)]).toEqual([{}, undefined]);
  expect(warn).toHaveBeenCalledTimes(2);
});
