import { Document } from "@langchain/core/documents";
import { SimpleChatModel } from "@langchain/core/language_models/chat_models";
import { HumanMessage } from "@langchain/core/messages";
import { StringOutputParser } from "@langchain/core/output_parsers";
import { ChatPromptTemplate } from "@langchain/core/prompts";
import { RunnableLambda } from "@langchain/core/runnables";
import { FakeLLM, FakeRetriever } from "@langchain/core/utils/testing";
import { Command, interrupt, MemorySaver, MessagesAnnotation, StateGraph } from "@langchain/langgraph";
import { expect, test } from "vitest";
import { activeSpan } from "../index.ts";
import { collect, parentsIn, recorder } from "../testing/recorder.ts";
import { runScript } from "../testing/script.ts";
import { tracingCallbacks } from "./index.ts";
import { ask, mockOpenAI, weatherAgent, weatherTool } from "./testing/weather-agent.ts";

function traced(options, tracerOptions) {
  const recording = recorder(tracerOptions);
  return { ...recording, callbacks: [tracingCallbacks(recording.tracer, options)] };
}

/** A graph whose nodes all run at once. */
function fanOut(nodes, options) {
  const graph = new StateGraph(MessagesAnnotation);
  for (const [name, work] of Object.entries(nodes)) graph.addNode(name, work).addEdge("__start__", name);
  return graph.compile(options);
}

const ofType = (trace, wanted) => trace.spans.filter(({ type }) => type === wanted);
const statuses = (trace) => [trace, ...trace.spans].map(({ status }) => status);

test.each([
  ["invoked", (graph, config) => graph.invoke(ask(), config)],
  ["streamed", async (graph, config) => collect(await graph.stream(ask(), { ...config, streamMode: "messages" }))],
  ["streamed as events", (graph, config) => collect(graph.streamEvents(ask(), { ...config, version: "v2" }))],
  [
    "streamed by protocol",
    async (graph, config) => (await graph.streamEvents(ask(), { ...config, version: "v3" })).output,
  ],
])("an agent that is %s gives nodes, calls and tokens once", async (how, run) => {
  const { tracer, callbacks, traces, last } = traced({ userId: "ada" });
  const graph = weatherAgent((await mockOpenAI()).newModel(), weatherTool());
  await run(graph, { callbacks: [...callbacks, tracingCallbacks(tracer)], configurable: { thread_id: "t1" } });

  const trace = last();
  expect(traces()).toHaveLength(1);
  expect(trace).toMatchObject({ name: "forecaster", type: "agent", sessionId: "t1", userId: "ada" });
  expect(trace.usage).toEqual({ inputTokens: 200, outputTokens: 40, cacheReadTokens: 80, reasoningTokens: 10 });
  expect(trace.costUsd).toBeGreaterThan(0);
  expect(new Set(statuses(trace))).toEqual(new Set(["success"]));
  expect(parentsIn(trace)).toMatchObject({ agent: "forecaster", ChatOpenAI: "agent", weather: "tools" });
  expect(Object.keys(parentsIn(trace)).join()).not.toMatch(/__start__|ChannelWrite/);

  const toolCalls = [{ id: "call_1", name: "weather", arguments: { city: "Oslo" } }];
  const answer = { role: "tool", content: "Sunny in Oslo", toolCallId: "call_1" };
  expect(ofType(trace, "agent").map(({ attributes }) => attributes)).toMatchObject([
    { node: "agent", step: 1, previousNodes: ["__start__"], state: ask(), output: { messages: [{ toolCalls }] } },
    { node: "tools", step: 2, previousNodes: ["agent"], triggers: ["branch:to:tools"], output: { messages: [answer] } },
    { node: "agent", step: 3, previousNodes: ["tools"], state: { messages: [{}, {}, answer] } },
  ]);
  const [{ attributes }] = ofType(trace, "llm");
  expect(attributes).toMatchObject({ provider: "openai", model: "gpt-4o", input: ask(), output: { toolCalls } });
  expect(attributes).toMatchObject({ responseModel: "gpt-4o-2024-08-06", "replay.skip": true });
  expect("timeToFirstTokenMs" in attributes).toBe(how !== "invoked");
  expect(ofType(trace, "tool")).toMatchObject([{ attributes: { input: { city: "Oslo" }, output: "Sunny in Oslo" } }]);
});

test("a streamed chain joins the active trace, and its steps are siblings", async () => {
  const { tracer, callbacks, last } = traced();
  const chain = ChatPromptTemplate.fromTemplate("Weather in {city}?")
    .pipe((await mockOpenAI()).newModel())
    .pipe(new StringOutputParser());
  await tracer.trace("request", async () => collect(await chain.stream({ city: "Oslo" }, { callbacks })));
  expect(parentsIn(last())).toEqual({
    RunnableSequence: "request",
    ChatPromptTemplate: "RunnableSequence",
    ChatOpenAI: "RunnableSequence",
    StrOutputParser: "RunnableSequence",
  });
  expect(last().spans[0].attributes).toMatchObject({ input: { city: "Oslo" }, output: { output: "It is sunny." } });
});

test("spans started in parallel nodes, tools and subgraphs nest where they ran", async () => {
  const { tracer, callbacks, last } = traced();
  const pause = () => new Promise(setImmediate);
  const schema = { type: "object", properties: {} };
  const node = (side) => async () => {
    await pause();
    const inner = weatherTool(() => tracer.span(`${side} inside`, pause), { name: `${side} tool`, schema });
    await tracer.span(`${side} own`, () => inner.invoke({}));
    await inner.invoke({}, { runName: `${side} again` });
    tracer.span(`${side} after`, () => {});
  };
  await fanOut({ left: node("left"), sub: fanOut({ right: node("right") }, { name: "inner" }) }).invoke(ask(), {
    callbacks,
  });
  for (const side of ["left", "right"])
    expect(parentsIn(last())).toMatchObject({
      [`${side} own`]: side,
      [`${side} tool`]: `${side} own`,
      [`${side} inside`]: `${side} again`,
      [`${side} after`]: side,
    });
  expect(parentsIn(last())).toMatchObject({ right: "inner", inner: "sub" });
  expect(activeSpan()).toBeUndefined();
});

test("tokens count once when a model calls a traced client, and for each prompt of a batch", async () => {
  const { tracer, callbacks, last } = traced();
  const counts = { inputTokens: 7, outputTokens: 3 };
  class Relay extends SimpleChatModel {
    _llmType() {
      return "relay";
    }
    async _generate(...args) {
      const result = await super._generate(...args);
      return { ...result, llmOutput: { tokenUsage: { promptTokens: 7, completionTokens: 3 } } };
    }
    async _call() {
      return tracer.span("client", { type: "llm", attributes: counts }, () => "Hi");
    }
  }
  await tracer.trace("request", async () => {
    await new Relay({}).invoke("Hi", { callbacks });
    tracer.span("next", { type: "llm", attributes: counts }, () => {});
  });
  expect(parentsIn(last())).toEqual({ Relay: "request", client: "Relay", next: "request" });
  expect(last().usage).toEqual({ inputTokens: 14, outputTokens: 6 });

  const model = (await mockOpenAI()).newModel();
  await tracer.trace("batch", () => model.generate([[new HumanMessage("a")], [new HumanMessage("b")]], { callbacks }));
  expect(last().usage.inputTokens).toBe(200);
});

test("a model's or a retriever's span never becomes its caller's", async () => {
  const { tracer, callbacks } = traced();
  const model = (await mockOpenAI()).newModel();
  await tracer.trace("request", async (root) => {
    const pending = [model.invoke("Hi", { callbacks }), new FakeRetriever().invoke("Hi", { callbacks })];
    expect(activeSpan()).toBe(root);
    await Promise.all(pending);
    for await (const _ of await model.stream("Hi", { callbacks })) expect(activeSpan()).toBe(root);
    expect(activeSpan()).toBe(root);
  });
});

test("the first call of a process leaves no span active", async () => {
  const source = `
    import { FakeListChatModel } from "@langchain/core/utils/testing";
    import { activeSpan, createTracer } from "tracepilot";
    import { tracingCallbacks } from "tracepilot/langchain";
    const callbacks = [tracingCallbacks(createTracer({ exporter: null }))];
    await new FakeListChatModel({ responses: ["sunny"] }).invoke("Hi", { callbacks });
    console.log(activeSpan());`;
  expect(await runScript(source)).toMatchObject({ stdout: "undefined\n" });
});

test("retrievers and text models are recorded", async () => {
  const { callbacks, last } = traced();
  const output = [new Document({ id: "d1", pageContent: "Tides", metadata: { source: "moon.md", score: 0.9 } })];
  await new FakeRetriever({ output }).invoke("moon", { callbacks });
  expect(last()).toMatchObject({
    type: "retrieval",
    attributes: { query: "moon", documents: [{ id: "d1", text: "Tides", source: "moon.md", score: 0.9 }] },
  });
  await new FakeLLM({ response: "Ho" }).invoke("Hi", { callbacks });
  expect(last()).toMatchObject({ type: "llm", attributes: { input: ask("Hi"), output: { content: "Ho" } } });
});

test("an interrupt is no error", async () => {
  const { callbacks, last } = traced();
  const graph = fanOut({ approve: () => ask(interrupt("Sure?")) }, { checkpointer: new MemorySaver() });
  const config = { callbacks, configurable: { thread_id: "t" } };
  await graph.invoke(ask(), config);
  const paused = { status: "success", attributes: { interrupted: true } };
  expect(last()).toMatchObject({ ...paused, spans: [paused] });
  expect(last().spans[0].attributes.output).toEqual({ interrupts: ["Sure?"] });
  await graph.invoke(new Command({ resume: "yes" }), config);
  expect(last().attributes.input).toEqual({ resume: "yes" });
  expect(last().spans[0].attributes.output).toEqual(ask("yes"));
});

test("errors end their spans and reach the caller", async () => {
  const { callbacks, last } = traced();
  const { newModel } = await mockOpenAI();
  await expect(weatherAgent(newModel(), weatherTool()).invoke(ask("fail"), { callbacks })).rejects.toThrow("No such");
  expect(statuses(last())).toEqual(["error", "error", "error"]);
  const broken = weatherTool(() => Promise.reject(new Error("no sky")));
  await weatherAgent(newModel(), broken).invoke(ask(), { callbacks });
  expect(last()).toMatchObject({ status: "success" });
  expect(ofType(last(), "tool")).toMatchObject([{ status: "error", error: { message: "no sky" } }]);
});

test("streams that are aborted or left end their spans", async () => {
  const { callbacks, traces, last } = traced();
  const model = (await mockOpenAI()).newModel();
  const stop = new AbortController();
  await model.stream("hang", { callbacks, signal: stop.signal });
  stop.abort("enough");
  expect(statuses(last())).toEqual(["aborted"]);

  const waiting = fanOut({ wait: () => model.invoke("hang") });
  for await (const _ of await waiting.stream(ask(), { callbacks, streamMode: "messages" })) break;
  expect(statuses(last())).toEqual(["aborted", "aborted", "aborted"]);

  const peek = async () => {
    for await (const { content } of await model.stream("Hi")) if (content === "sunny.") break;
  };
  await fanOut({ peek }).invoke(ask(), { callbacks });
  expect(statuses(last())).toEqual(["success", "success", "aborted"]);
  expect(traces()).toHaveLength(3);
});

test("a stream that is dropped ends when it is collected, and one that is held does not", async () => {
  const source = `
    import { FakeListChatModel } from "@langchain/core/utils/testing";
    import { createTracer } from "tracepilot";
    import { tracingCallbacks } from "tracepilot/langchain";
    let ended = 0;
    const exporter = { export: ({ name, status }) => console.log(name, status, ++ended) };
    const callbacks = [tracingCallbacks(createTracer({ exporter }))];
    const start = (runName) => new FakeListChatModel({ responses: ["sunny"] }).stream("Hi", { callbacks, runName });
    const held = await start("held");
    await (async () => { for await (const _ of await start("dropped")) break; })();
    for (let tries = 0; !ended && tries < 100; tries++) await new Promise((go) => setTimeout(go, 10)).then(() => gc());
    for await (const _ of held);`;
  expect(await runScript(source, {}, ["--expose-gc"])).toMatchObject({
    stdout: "dropped unfinished 1\nheld success 2\n",
  });
});

test.each([
  [{ recordState: false }, {}, '"state"'],
  [{}, { recordContent: false }, "Oslo"],
])("%o and %o leave out %s", async (options, tracerOptions, absent) => {
  const { callbacks, last } = traced(options, tracerOptions);
  await weatherAgent((await mockOpenAI()).newModel(), weatherTool()).invoke(ask(), { callbacks });
  expect(JSON.stringify(last())).not.toContain(absent);
});

test("odd values pass through, and odd callbacks throw nothing", async () => {
  const { callbacks, last } = traced();
  const odd = { size: 1n, message: new HumanMessage({ content: "Hi", id: "random" }) };
  odd.self = odd;
  expect(await RunnableLambda.from(() => odd).invoke({}, { callbacks })).toBe(odd);
  expect(last().attributes.output).toEqual({ size: "1", message: { role: "user", content: "Hi" }, self: "[circular]" });

  const { proxy, revoke } = Proxy.revocable({}, {});
  revoke();
  for (const value of [undefined, null, 7, proxy])
    for (const [name, callback] of Object.entries(callbacks[0]).filter(([key]) => key.startsWith("handle"))) {
      callbacks[0].handleChainStart({}, {}, "open");
      expect(() => [callback(value, value, name, value, value, value), callback(value, "open", value)]).not.toThrow();
    }
});
