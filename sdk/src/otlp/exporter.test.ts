import { describe, expect, test } from "vitest";
import { localServer } from "../testing/local-server.ts";
import { recorder } from "../testing/recorder.ts";
import { runScript } from "../testing/script.ts";
import { OtlpExporter } from "./index.ts";

/** Answers with each of `replies` in turn, and then with success. */
async function collector(...replies) {
  const spans = [];
  const server = await localServer(({ body }, response) => {
    const [status, reply = {}] = replies.shift() ?? [200];
    if (status === 200) spans.push(...body.resourceSpans.flatMap((one) => one.scopeSpans[0].spans));
    response.writeHead(status, { "retry-after": "0" }).end(JSON.stringify(reply));
  });
  return { ...server, spans };
}

const valuesOf = ({ attributes }) => Object.fromEntries(attributes.map(({ key, value }) => [key, value]));

test("sends gen_ai attributes, ids, times and errors as OTLP has them", async () => {
  const { url, requests, spans } = await collector();
  const { tracer } = recorder({ exporter: new OtlpExporter({ url, apiKey: "key" }), serviceName: "shop" });
  const attributes = {
    provider: "openai",
    model: "gpt-4o",
    temperature: 0.2,
    inputTokens: 9,
    input: [{ role: "user" }],
  };
  await tracer.trace("agent", { sessionId: "s1" }, (run) =>
    run.span("chat", { type: "llm", attributes }, () => Promise.reject(new RangeError("half \ud83d"))).catch(() => {}),
  );
  await tracer.flush();

  expect(requests[0].headers).toMatchObject({ authorization: "Bearer key", "content-encoding": "gzip" });
  expect(valuesOf(requests[0].body.resourceSpans[0].resource)["service.name"]).toEqual({ stringValue: "shop" });
  const [root, chat] = spans;
  expect(valuesOf(root)["gen_ai.conversation.id"]).toEqual({ stringValue: "s1" });
  expect(chat).toMatchObject({
    traceId: expect.stringMatching(/^[\da-f]{32}$/),
    parentSpanId: root.spanId,
    startTimeUnixNano: expect.stringMatching(/^\d{19}$/),
    status: { code: 2, message: "half \ufffd" },
  });
  expect(valuesOf(chat)).toMatchObject({
    "gen_ai.operation.name": { stringValue: "chat" },
    "gen_ai.provider.name": { stringValue: "openai" },
    "gen_ai.request.temperature": { doubleValue: 0.2 },
    "gen_ai.usage.input_tokens": { intValue: "9" },
    "gen_ai.input.messages": { stringValue: '[{"role":"user"}]' },
    "error.type": { stringValue: "RangeError" },
  });
});

test.each([
  ["retries 429 and 503", [[429], [503]], { requests: 3, dropped: 0 }],
  ["does not retry 401", [[401]], { requests: 1, dropped: 1 }],
  [
    "does not retry a partial success",
    [[200, { partialSuccess: { rejectedSpans: "1" } }]],
    { requests: 1, dropped: 1 },
  ],
  ["gives up on a collector that stays down", Array(20).fill([503]), { requests: 3, dropped: 1 }],
])("%s", async (_name, replies, expected) => {
  const { url, requests } = await collector(...replies);
  const { tracer } = recorder({ exporter: new OtlpExporter({ url }) });
  tracer.trace("task", () => {});
  await tracer.flush();
  expect({ requests: requests.length, dropped: tracer.droppedSpans }).toEqual(expected);
});

test("only the spans that the collector rejected count as dropped", async () => {
  const { url } = await collector([200, { partialSuccess: { rejectedSpans: "3" } }]);
  const { tracer } = recorder({ exporter: new OtlpExporter({ url }) });
  for (let at = 0; at < 10; at++) tracer.trace("task", (run) => run.span("step", () => {}));
  await tracer.flush();
  expect(tracer.droppedSpans).toBe(3);
});

test("a full queue drops what comes next, and says so", async () => {
  const { url, spans } = await collector();
  const { tracer, drops } = recorder({ exporter: new OtlpExporter({ url, maxQueueLength: 50_000 }) });
  for (let at = 0; at < 10; at++) tracer.trace("task", () => "word ".repeat(2000));
  await tracer.flush();
  expect([spans.length, tracer.droppedSpans, drops[0].cause.message]).toEqual([4, 6, "The export queue is full."]);
});

describe("a script that never flushes", () => {
  const run = (url, body) =>
    runScript(
      `import { createTracer } from "tracepilot";
       import { OtlpExporter } from "tracepilot/otlp";
       const tracer = createTracer({ exporter: new OtlpExporter() });
       ${body}`,
      { OTEL_EXPORTER_OTLP_ENDPOINT: url, OTEL_EXPORTER_OTLP_HEADERS: "authorization=Bearer%20key" },
    );

  test.each([
    ["simply ends", `await tracer.trace("t", (run) => run.span("s", async () => {}));`, 2, 0],
    [
      "ends a burst of traces",
      `await Promise.all(Array.from({ length: 10000 }, () => tracer.trace("t", async () => {})));`,
      10_000,
      0,
    ],
    [
      "ends a burst of spans",
      `tracer.trace("t", (run) => { for (let i = 0; i < 10000; i++) run.span("s", () => {}); });`,
      10_001,
      0,
    ],
    ["leaves a span open", `tracer.trace("t", (run) => run.span("s", () => new Promise(() => {})));`, 2, 0],
    ["throws", `await tracer.trace("t", (run) => run.span("s", async () => { throw new Error("no"); }));`, 2, 1],
    ["calls process.exit", `tracer.trace("t", (run) => run.span("s", () => process.exit(3)));`, 2, 3],
  ])("loses no span when it %s", async (_name, body, count, code) => {
    const { url, spans, requests } = await collector();
    const result = await run(url, body);
    expect(result.stderr).not.toContain("Dropped");
    expect([result.code, spans.length, new Set(spans.map((span) => span.spanId)).size]).toEqual([code, count, count]);
    expect(requests[0]).toMatchObject({ url: "/v1/traces", headers: { authorization: "Bearer key" } });
  });

  test("still ends when the collector refuses everything, and reports every span lost", async () => {
    const { url } = await collector(...Array(20).fill([503]));
    const { code, stderr } = await run(url, `for (let i = 0; i < 5; i++) tracer.trace("t", () => {});`);
    expect(code).toBe(0);
    expect([...stderr.matchAll(/Dropped (\d+) spans: .* HTTP 503/g)].map((match) => match[1])).toEqual(["1", "4"]);
  });
});
