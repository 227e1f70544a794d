import { gzipSync } from "node:zlib";
import { context, SpanStatusCode, trace } from "@opentelemetry/api";
import { OTLPTraceExporter as JsonTraceExporter } from "@opentelemetry/exporter-trace-otlp-http";
import { OTLPTraceExporter as ProtobufTraceExporter } from "@opentelemetry/exporter-trace-otlp-proto";
import { resourceFromAttributes } from "@opentelemetry/resources";
import { BatchSpanProcessor, TracerProvider } from "@opentelemetry/sdk-trace";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { JsonExporter } from "#sdk";
import { replay } from "#sdk/replay";
import { newServer } from "../../test/http-client.ts";
import { hex, newProject, otlpRequest, otlpSpan } from "../../test/traces.ts";

async function setUp(tracerOptions) {
  const server = await newServer();
  const ana = await server.as("ana@example.com", "member");
  const project = await newProject(server, ana, tracerOptions);
  const read = (traceId, suffix = "") => ana.call("GET", `${project.path}/traces/${traceId}${suffix}`);
  return { server, ana, project, read };
}

test("takes JSON and protobuf, plain and gzipped, from OpenTelemetry's own exporters", async () => {
  const { project, read } = await setUp();
  for (const Exporter of [JsonTraceExporter, ProtobufTraceExporter]) {
    for (const compression of ["none", "gzip"]) {
      const exporter = new Exporter({
        url: project.url,
        compression,
        headers: { authorization: `Bearer ${project.key}` },
      });
      const resource = resourceFromAttributes({ "service.name": "shop", "deployment.environment.name": "staging" });
      const provider = new TracerProvider({ resource, spanProcessors: [new BatchSpanProcessor({ exporter })] });
      const tracer = provider.getTracer("test");
      const root = tracer.startSpan("checkout", { attributes: { "session.id": "s1", "user.id": "u1" } });
      const attributes = {
        "gen_ai.operation.name": "chat",
        "gen_ai.provider.name": "openai",
        "gen_ai.request.model": "gpt-4o",
        "gen_ai.usage.input_tokens": 1000,
        "gen_ai.usage.output_tokens": 100,
        "gen_ai.input.messages": '[{"role":"user","content":"Grüß dich"}]',
        "http.request.header.authorization": ["Bearer hunter2"],
        mixed: [0.5, -3],
        zero: 0,
      };
      const chat = tracer.startSpan("chat", { attributes }, trace.setSpan(context.active(), root));
      chat.addEvent("retry", { name: "second" }).recordException(new RangeError("Too long"));
      chat.setStatus({ code: SpanStatusCode.ERROR }).end();
      root.end();
      await provider.shutdown();

      const { traceId, spanId } = chat.spanContext();
      expect(await read(traceId)).toMatchObject({
        ...{ name: "checkout", serviceName: "shop", environment: "staging", sessionId: "s1", userId: "u1" },
        ...{ status: "success", errorCount: 1, costUsd: 0.0035, usage: { inputTokens: 1000, outputTokens: 100 } },
        spans: [{ depth: 0 }, { depth: 1, type: "llm", status: "error" }],
      });
      expect(await read(traceId, `/spans/${spanId}`)).toMatchObject({
        error: { name: "RangeError", message: "Too long" },
        attributes: {
          input: [{ role: "user", content: "Grüß dich" }],
          "http.request.header.authorization": ["[masked]"],
          events: [{ name: "retry", attributes: { name: "second" } }],
          mixed: [0.5, -3],
          zero: 0,
        },
      });
    }
  }
});

test("reads OpenInference and older gen_ai names", async () => {
  const { project, read } = await setUp();
  const conventions = [
    {
      ...{ "openinference.span.kind": "LLM", "llm.model_name": "our-model", "llm.token_count.prompt": "7" },
      ...{ "llm.input_messages.10.message.content": "last", "llm.input_messages.2.message.content": "first" },
    },
    {
      "openinference.span.kind": "RETRIEVER",
      "retrieval.documents.0.document.id": "a",
      "retrieval.documents.0.document.content": "Text",
    },
    {
      "gen_ai.system": "gcp.gemini",
      "gen_ai.request.model": "gemini-2.5-pro",
      "gen_ai.usage.prompt_tokens": 8,
      "gen_ai.usage.completion_tokens": 1,
    },
  ];
  await project.post(conventions.map((attributes, at) => otlpSpan({ id: at + 1, attributes })));
  const { spans, ...first } = await read(hex(1, 32), "/export");
  expect([first, ...spans]).toMatchObject([
    { type: "llm", costUsd: null, attributes: { inputTokens: 7, input: [{ content: "first" }, { content: "last" }] } },
    { type: "retrieval", attributes: { documents: [{ id: "a", text: "Text" }] } },
    { type: "llm", attributes: { costUsd: 0.00002 } },
  ]);
});

test("the SDK's trace comes back whole, and replays", async () => {
  const kept = new JsonExporter();
  const { project, read } = await setUp({ exporter: kept });
  let calls = 0;
  const agent = () =>
    project.tracer.trace("agent", { sessionId: "s1", attributes: { input: '{"text": "not JSON"}' } }, async (run) => {
      const attributes = { provider: "google", model: "x", input: ["a", "b"], empty: null, odd: "\0" };
      const reply = await run.span("ask", { type: "llm", attributes }, async () => ({
        at: new Date(0),
        call: ++calls,
      }));
      return run
        .span("act", { type: "tool" }, () => Promise.reject(new Error("busy")))
        .catch((error) => [reply, error.message]);
    });
  const result = await agent();
  await project.tracer.flush();

  const [recorded] = kept.getTraces();
  const exported = await read(recorded.traceId, "/export");
  const comparable = (one) =>
    [one, ...one.spans].map(({ name, type, status, error, attributes: { operation, ...attributes } }) => ({
      name,
      type,
      status,
      error,
      attributes,
    }));
  expect(comparable(exported)).toEqual(comparable(recorded));
  expect(await replay(exported, agent)).toEqual({ result, divergence: null, replayedSteps: 2 });
  expect(calls).toBe(1);
  await project.tracer.flush();
});

test("a trace is the same in whatever order, batches and repeats its spans come", async () => {
  const { project, read } = await setUp();
  const ids = [1, 2, 3, 4, 5];
  const batches = fc.array(fc.shuffledSubarray(ids), { maxLength: 4 });
  let trace = 0;
  const send = async (plan) => {
    trace++;
    for (const batch of plan) {
      const attributesOf = (id) => ({
        "gen_ai.usage.input_tokens": id === 2 ? 9 : id,
        "session.id": id === 1 ? "root's" : "other",
      });
      // The root's clock runs ahead of its children's.
      await project.post(
        batch.map((id) =>
          otlpSpan({ trace, id, parent: id >> 1, start: id === 1 ? 3 : id, attributes: attributesOf(id) }),
        ),
      );
      if (batch.length > 0) await read(hex(trace, 32));
    }
    return { ...(await read(hex(trace, 32))), traceId: "" };
  };
  const expected = await send([ids]);
  expect(expected).toMatchObject({ name: "span 1", sessionId: "root's", spanCount: 5, usage: { inputTokens: 12 } });
  await fc.assert(
    fc.asyncProperty(batches, fc.shuffledSubarray(ids, { minLength: 5 }), async (early, last) => {
      expect(await send([...early, last])).toEqual(expected);
    }),
    { seed: 2, numRuns: 15 },
  );
});

test("a chain of 10,000 spans, and parents that form a loop, are stored and shown", async () => {
  const { project, read } = await setUp();
  await project.post(Array.from({ length: 10_000 }, (_, at) => otlpSpan({ id: at + 1, parent: at })));
  await project.post([otlpSpan({ trace: 2, id: 1, parent: 2 }), otlpSpan({ trace: 2, id: 2, parent: 1 })]);
  expect((await read(hex(1, 32))).spans.at(-1).depth).toBe(9999);
  expect((await read(hex(2, 32))).spans).toHaveLength(2);
});

test("bad input is refused with its cause, and sound spans beside it are kept", async () => {
  const { ana, project, read } = await setUp();
  const post = async (body, headers) => {
    const response = await project.sender.send("POST", "/v1/traces", {}, { body, headers });
    return [response.status, await response.text()];
  };
  const gzip = { "content-encoding": "gzip" };
  expect(await post("{")).toEqual([400, expect.stringContaining("not OTLP")]);
  expect(await post('{"resourceSpans": 3}')).toEqual([400, expect.stringContaining("resourceSpans")]);
  expect(await post("{}", gzip)).toEqual([400, expect.stringContaining("not OTLP")]);
  expect(await post(gzipSync(" ".repeat(40e6)), gzip)).toEqual([413, expect.stringContaining("32 MB")]);
  const emptySpans = (count) => JSON.stringify(otlpRequest(Array(count).fill({})));
  expect(await post(gzipSync(emptySpans(100_001)), gzip)).toEqual([413, expect.stringContaining("100000 spans")]);
  expect(await post(gzipSync(emptySpans(2_000_001)), gzip)).toEqual([413, expect.stringContaining("objects")]);
  const emptyMessages = Buffer.alloc(4_000_002, Buffer.from([10, 0]));
  expect(await post(emptyMessages, { "content-type": "application/x-protobuf" })).toEqual([
    413,
    expect.stringContaining("objects"),
  ]);
  expect(await post("{}", { "content-type": "text/plain" })).toEqual([
    415,
    expect.stringContaining("application/json"),
  ]);
  expect(await post(Buffer.from([10, 200]), { "content-type": "application/x-protobuf" })).toEqual([
    400,
    expect.stringMatching(/^[^{]+not OTLP/),
  ]);
  expect((await ana.call("GET", `${project.path}/traces`)).traces).toEqual([]);

  const deep = `${'{"arrayValue":{"values":['.repeat(20_000)}${"]}}".repeat(20_000)}`;
  const spans = [
    otlpSpan({
      id: 1,
      traceId: hex(0xabc, 32).toUpperCase(),
      name: "nul \0",
      attributes: { deep: "DEEP", "gen_ai.operation.name": "ODD" },
      unknownField: 1,
    }),
    otlpSpan({ id: 2, traceId: "W47/95gDgQPSabYzgT/GDA==" }),
    otlpSpan({ id: 3, startTimeUnixNano: "soon" }),
  ];
  const [status, reply] = await post(
    JSON.stringify(otlpRequest(spans))
      .replace('{"stringValue":"DEEP"}', deep)
      .replace('{"stringValue":"ODD"}', '{"kvlistValue":{"values":[{"key":"toString"}]}}'),
  );
  expect([status, JSON.parse(reply).partialSuccess]).toEqual([
    200,
    { rejectedSpans: "2", errorMessage: expect.stringMatching(/hex.*nanoseconds/) },
  ]);
  expect((await read(hex(0xabc, 32))).spanCount).toBe(1);
});

test("a project's key only writes, until it is revoked; a member's own key writes to their own project", async () => {
  const { server, ana, project } = await setUp();
  const body = otlpRequest([otlpSpan({ id: 1 })]);
  for (const path of ["/api/projects", `${project.path}/traces`, "/api/auth/me", "/metrics"])
    expect(await project.sender.status("GET", path), path).toBe(401);
  await ana.call("DELETE", `${project.path}/keys/${project.keyId}`);
  const viewer = await server.as("v@example.com", "viewer");
  const statuses = [project.sender, server.anonymous, viewer, ana, ana].map((client) =>
    client.status("POST", "/v1/traces", body),
  );
  expect(await Promise.all(statuses)).toEqual([401, 401, 403, 200, 200]);

  const { projects } = await ana.call("GET", "/api/projects");
  expect(await ana.status("PUT", `/api/projects/${projects[1].id}/members`, { members: ["v@example.com"] })).toBe(400);
  const counts = projects.map(async ({ id, name }) => [
    name,
    (await ana.call("GET", `/api/projects/${id}/traces`)).traces.length,
  ]);
  expect(await Promise.all(counts)).toEqual([
    ["Agents", 0],
    ["ana's traces", 1],
  ]);
});
