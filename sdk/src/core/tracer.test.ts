import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import * as fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { activeSpan, ConsoleExporter, createTracer, JsonExporter } from "../index.ts";
import { parentsIn, recorder } from "../testing/recorder.ts";

test("records nested spans, with their types, attributes and results", async () => {
  const { tracer, last } = recorder({ environment: "staging" });
  const result = await tracer.trace("support", { sessionId: "s1", userId: "ana" }, async (run) => {
    await run.span("context", { type: "agent" }, async () => {
      await run.span("profile", { type: "tool", attributes: { customerId: "c1" } }, async (span) => {
        span.setAttribute("cached", false);
        return { plan: "gold" };
      });
    });
    return run.span("hash", () => 42);
  });

  expect(result).toBe(42);
  expect(parentsIn(last())).toEqual({ context: "support", profile: "context", hash: "support" });
  expect(last()).toMatchObject({ status: "success", sessionId: "s1", userId: "ana", environment: "staging" });
  expect(last().attributes.output).toBe(42);
  expect(last().spans.map((span) => span.type)).toEqual(["agent", "tool", "custom"]);
  expect(last().spans[1].attributes).toMatchObject({ customerId: "c1", cached: false, output: { plan: "gold" } });
  expect(activeSpan()).toBeUndefined();
});

describe("errors", () => {
  const refused = new TypeError("Connection refused");
  const failing = (run) => run.span("fragile", () => Promise.reject(refused));

  test("a span's error is recorded and thrown on, and a trace that catches it succeeds", async () => {
    const { tracer, last } = recorder();
    await expect(tracer.trace("task", (run) => failing(run).catch((error) => error))).resolves.toBe(refused);
    expect(last().status).toBe("success");
    expect(last().spans[0]).toMatchObject({
      status: "error",
      error: { name: "TypeError", message: "Connection refused", stack: refused.stack },
    });
  });

  test("a trace is exported before its error reaches the caller, though a sibling still runs", async () => {
    const { tracer, last } = recorder();
    const slow = Promise.withResolvers();
    const running = tracer.trace("task", (run) => Promise.all([run.span("slow", () => slow.promise), failing(run)]));
    await expect(running).rejects.toBe(refused);
    expect(last()).toMatchObject({
      status: "error",
      error: { message: refused.message },
      spans: [{ name: "fragile" }],
    });

    slow.resolve();
    await nextTurn();
    expect(last().spans.map((span) => span.name)).toEqual(["slow", "fragile"]);
  });

  test.each([undefined, null, "text", 7n, Object.create(null), Symbol("odd")])("any thrown value passes", (thrown) => {
    const { tracer, last } = recorder();
    let caught = "nothing";
    try {
      tracer.trace("task", () => {
        throw thrown;
      });
    } catch (error) {
      caught = error;
    }
    expect(caught).toBe(thrown);
    expect(last().status).toBe("error");
  });
});

test("parallel traces never mix, and every span has the parent that started it", async () => {
  const { plan } = fc.letrec((tie) => ({
    plan: fc.record({
      isParallel: fc.boolean(),
      children: fc.oneof({ maxDepth: 3 }, fc.constant([]), fc.array(tie("plan"), { maxLength: 3 })),
    }),
  }));
  await fc.assert(
    fc.asyncProperty(fc.scheduler(), fc.array(plan, { minLength: 2, maxLength: 4 }), async (scheduler, plans) => {
      const { tracer, traces } = recorder();
      const follow = async (run, path, { isParallel, children }) => {
        const started = [];
        for (const [at, child] of children.entries()) {
          await scheduler.schedule(Promise.resolve());
          started.push((at % 2 ? run : tracer).span(`${path}.${at}`, () => follow(run, `${path}.${at}`, child)));
          if (!isParallel) await started.at(-1);
        }
        await Promise.all(started);
      };
      await scheduler.waitFor(
        Promise.all(plans.map((one, at) => tracer.trace(`${at}`, (run) => follow(run, `${at}`, one)))),
      );

      const size = ({ children }) => children.reduce((sum, child) => sum + 1 + size(child), 0);
      expect(traces()).toHaveLength(plans.length);
      for (const trace of traces()) {
        expect(trace.spans).toHaveLength(size(plans[trace.name]));
        for (const [name, parent] of Object.entries(parentsIn(trace))) expect(parent).toBe(name.replace(/\.\d+$/, ""));
      }
    }),
    { seed: 7, numRuns: 60 },
  );
});

test("a run's spans stay in its own trace while another is active", async () => {
  const { tracer, traces } = recorder();
  await tracer.trace("outer", (outer) => tracer.trace("inner", () => outer.span("stays", () => {})));
  expect(traces().map(parentsIn)).toEqual([{}, { stays: "outer" }]);
});

test("a span that starts after its trace has ended joins it, and nothing is counted twice", async () => {
  const { tracer, traces } = recorder();
  const run = tracer.trace("task", { attributes: { inputTokens: 5 } }, (span) => span);
  await run.span("afterthought", { attributes: { inputTokens: 3 } }, () => sleep(1));
  expect(traces()).toMatchObject([{ usage: { inputTokens: 5 }, spans: [{ name: "afterthought" }] }]);
});

test("a trace that runs on is exported in parts, which join to the whole", () => {
  const exporter = new JsonExporter();
  const parts = [];
  const tracer = createTracer({ exporter: [exporter, { export: (part) => void parts.push(part.status) }] });
  tracer.trace("daemon", (run) => {
    for (let at = 0; at < 45_000; at++) run.span("tick", () => {});
  });
  expect(parts).toEqual(["running", "running", "success"]);
  expect(exporter.getTraces().map((trace) => [trace.status, trace.spans.length])).toEqual([["success", 45_000]]);
});

test("a running trace gives up its finished spans when they grow large, or at a flush", async () => {
  const { tracer, traces } = recorder();
  const run = tracer.startTrace("daemon");
  const page = { text: "word ".repeat(40_000) };
  for (let at = 0; at < 170; at++) run.span("fetch", { type: "tool" }, () => page);
  expect(traces()[0].spans).toHaveLength(160);
  await tracer.flush();
  expect(traces()).toMatchObject([{ status: "running", spans: { length: 170 } }]);
  run.end();
});

test("odd results and options pass through", async () => {
  const { tracer } = recorder({ maxPendingSpans: 0, onDrop: () => Promise.reject(new Error("no log")) });
  const strict = new Proxy({}, { get: () => expect.unreachable() });
  expect(tracer.trace("task", { sessionId: { toString: 1 } }, () => strict) === strict).toBe(true);
  const call = class extends Promise {}.resolve("reply");
  expect(tracer.trace("task", () => call)).toBe(call);
  await nextTurn();
  expect(tracer.droppedSpans).toBe(2);
});

test("a traceparent continues a trace, and a bad one starts a new one", () => {
  const { tracer, traces } = recorder();
  const { traceparent } = tracer.trace("client", (run) => run);
  tracer.trace("server", { traceparent }, () => {});
  tracer.trace("other", { traceparent: `00-${"0".repeat(32)}-${"1".repeat(16)}-01` }, () => {});
  expect(traces().map(parentsIn)).toEqual([{ server: "client" }, {}]);
});

test("a lazy thenable runs once, inside its span", async () => {
  const { tracer, last } = recorder();
  const then = vi.fn((resolve) => resolve(tracer.span("query", () => "rows")));
  await expect(tracer.trace("task", (run) => run.span("builder", () => ({ then })))).resolves.toBe("rows");
  expect(then).toHaveBeenCalledOnce();
  expect(parentsIn(last())).toEqual({ builder: "task", query: "builder" });
});

test("retrieved documents give similarity figures, and recordContent keeps text out", () => {
  const documents = [
    { id: "a", score: 0.9, rerankScore: 4, text: "private" },
    { id: "b", score: 0.5, text: "private" },
  ];
  const { tracer, last } = recorder({ recordContent: false });
  tracer.trace(
    "find",
    { type: "retrieval", attributes: { query: "private", input: "private", documents } },
    () => "private",
  );
  expect(last().attributes).toMatchObject({ similarityMin: 0.5, similarityMax: 0.9, similarityAvg: 0.7 });
  expect(last().attributes.documents[0]).toEqual({ id: "a", score: 0.9, rerankScore: 4 });
  expect(JSON.stringify(last())).not.toContain("private");
});

describe("exporters", () => {
  test("the default prints a tree, and null and JsonExporter print nothing", async () => {
    const log = vi.spyOn(console, "log").mockImplementation(() => {});
    for (const options of [{ exporter: null }, { exporter: new JsonExporter() }, undefined]) {
      await createTracer(options).trace("agent\u001b[2J", async (run) => {
        await run.span("context", () => run.span("profile", () => {}));
        const attributes = { model: "gpt-4o", inputTokens: 1000, outputTokens: 100 };
        await run
          .span("reply", { type: "llm", attributes }, () => Promise.reject(new Error("No\nluck")))
          .catch(() => {});
      });
    }
    expect(
      log.mock.calls.map(([text]) =>
        text
          .replace(/ +\d+ms/g, " 0ms")
          .replace(/─{3,}/g, "──")
          .split("\n"),
      ),
    ).toEqual([
      [
        "╭── [TracePilot] agent [2J ──",
        "│  ├─ context 0ms ✓",
        "│  │  └─ profile 0ms ✓",
        "│  └─ reply 0ms ✗ (Error: No luck)",
        "├──",
        "│  Status: success   •   Total: 0ms   •   Spans: 3 recorded",
        "│  Tokens: 1000 in, 100 out   •   Cost: $0.0035",
        "╰──",
      ],
    ]);
    log.mockRestore();
  });

  test("one that throws or rejects changes no result, harms no other, and is reported", async () => {
    const sound = new JsonExporter();
    const broken = () => {
      throw new Error("broken");
    };
    const exporter = [
      new ConsoleExporter({ write: broken }),
      { export: async () => broken(), flush: async () => broken() },
      sound,
    ];
    const { tracer, drops } = recorder({ exporter });
    await expect(tracer.trace("task", async (run) => run.span("step", () => "fine"))).resolves.toBe("fine");
    await tracer.flush();
    expect(sound.getTraces()).toHaveLength(1);
    expect(tracer.droppedSpans).toBe(4);
    expect(drops[0].cause.message).toBe("broken");
  });

  test("what waits for a stuck one is bounded, and the rest is reported as dropped", () => {
    const stuck = { export: vi.fn(() => new Promise(() => {})), flushSync() {} };
    const { tracer } = recorder({ exporter: stuck, maxPendingSpans: 10 });
    for (let at = 0; at < 25; at++) tracer.trace("task", () => {});
    expect([stuck.export.mock.calls.length, tracer.droppedSpans]).toEqual([10, 15]);
  });
});
