import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test, vi } from "vitest";
import { collect, parentsIn, recorder } from "../testing/recorder.ts";
import { runScript } from "../testing/script.ts";

const FORMS = {
  "an async generator": (generator) => generator,
  "a ReadableStream": (generator) => ReadableStream.from(generator),
};

describe.each(Object.entries(FORMS))("%s", (_name, asForm) => {
  /** The stream leaves its trace, and is read outside it. */
  async function open(body, options = {}) {
    const recording = recorder();
    const stream = await recording.tracer.trace("chat", (run) =>
      run.span("reply", { type: "llm", ...options }, async () => asForm(body(run))).then((opened) => ({ opened })),
    );
    return { ...recording, stream: stream.opened, reply: () => recording.last().spans[0] };
  }

  test("ends its span when it is consumed, and its body runs inside the span", async () => {
    const { stream, traces, last, reply } = await open(async function* (run) {
      await sleep(2);
      yield "Hel";
      await run.span("lookup", () => sleep(2));
      yield "lo";
    });
    expect(traces()).toEqual([]);
    expect(await collect(stream)).toEqual(["Hel", "lo"]);
    expect(parentsIn(last())).toEqual({ reply: "chat", lookup: "reply" });
    expect(reply()).toMatchObject({ status: "success", attributes: { output: "Hello" } });
    const firstToken = reply().startTime + reply().attributes.timeToFirstTokenMs;
    expect(firstToken).toBeGreaterThan(reply().startTime);
    expect(firstToken).toBeLessThan(last().spans[1].startTime + last().spans[1].durationMs);
  });

  test("is aborted when its reader leaves, and still cleans up", async () => {
    let isCleanedUp = false;
    const { stream, reply } = await open(async function* () {
      try {
        yield* ["one", "two"];
      } finally {
        isCleanedUp = true;
      }
    });
    for await (const _chunk of stream) break;
    expect(isCleanedUp).toBe(true);
    expect(reply()).toMatchObject({ status: "aborted", attributes: { output: "one" } });
  });

  test("is aborted by its signal, unread", async () => {
    const stop = new AbortController();
    const { reply } = await open(async function* () {}, { signal: stop.signal });
    stop.abort();
    expect(reply().status).toBe("aborted");
  });

  test("fails with its very error, and keeps what came before", async () => {
    const reset = new Error("reset");
    const { stream, reply } = await open(async function* () {
      yield "The key is sk-abcdefgh";
      yield "ijklmnopqrstuvwx";
      throw reset;
    });
    await expect(collect(stream)).rejects.toBe(reset);
    expect(reply()).toMatchObject({ status: "error", attributes: { output: "The key is [masked]" } });
  });
});

test("interleaved generators keep their own children, and the reader keeps its own", async () => {
  const { tracer, last } = recorder();
  await tracer.trace("task", async (run) => {
    const streams = ["a", "b"].map((name) =>
      run.span(name, async function* () {
        for (const at of [1, 2]) yield await run.span(`${name}${at}`, () => sleep(1));
      }),
    );
    await run.span("reader", async () => {
      while (!(await Promise.all(streams.map((stream) => stream.next())))[0].done) run.span("between", () => {});
    });
  });
  expect(parentsIn(last())).toMatchObject({ a1: "a", a2: "a", b1: "b", b2: "b", between: "reader" });
});

test("a stream that is thrown away ends its span once it is collected", async () => {
  const { stdout } = await runScript(
    `import { createTracer } from "tracepilot";
     const timer = setInterval(gc, 5);
     const exporter = { export(trace) { console.log(trace.status); clearInterval(timer); } };
     createTracer({ exporter }).trace("dropped", async function* () { yield 1; });`,
    {},
    ["--expose-gc"],
  );
  expect(stdout).toBe("unfinished\n");
});

test("a ReadableStream stays the very stream, and can be read in any way", async () => {
  const READINGS = [
    (response) => response.text(),
    async ({ body }) => (await collect(body.pipeThrough(new TextDecoderStream()))).join(""),
    ({ body }) => new Response(body.tee()[1]).text(),
    async ({ body }) => {
      const reader = body.getReader({ mode: "byob" });
      const { value } = await reader.read(new Uint8Array(9));
      await reader.read(new Uint8Array(9));
      return Buffer.from(value).toString();
    },
  ];
  for (const read of READINGS) {
    const { tracer, traces } = recorder();
    const response = new Response("Hello");
    expect(tracer.trace("fetch", () => response.body)).toBe(response.body);
    expect(await read(response)).toBe("Hello");
    await vi.waitFor(() => expect(traces()).toMatchObject([{ status: "success" }]));
  }
});
