import * as fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { replay } from "../replay/index.ts";
import { mockModels, PIECES, sendEvents, sendJson } from "../testing/mock-models.ts";
import { apiKey, CLIENTS } from "../testing/model-clients.ts";
import { collect, recorder } from "../testing/recorder.ts";

const TEXT = PIECES.join("");
const USAGE = { inputTokens: 100, outputTokens: 20, cacheReadTokens: 40, reasoningTokens: 5 };
const MODES = [{ stream: false }, { stream: true }];

const plain = (value) => JSON.parse(JSON.stringify(value, (key, field) => (key === "date" ? undefined : field)));
const upToFirstPiece = (events) =>
  events.slice(0, events.findIndex((one) => JSON.stringify(one).includes(PIECES[0])) + 1);
const refuse = (response, status) =>
  sendJson(response, status, { type: "error", error: { type: "refused", message: "Not now" } });

describe.each(Object.entries(CLIENTS))("%s", (_name, library) => {
  async function setUp({ fetch, tracing, ...mock } = {}) {
    const { url, requests } = await mockModels(mock);
    const { tracer, last } = recorder(tracing);
    const client = library.wrap(library.connect(url, fetch), tracer);
    async function ask(options, prompt = "Weather?", asked = client) {
      const result = await library.ask(asked, prompt, options);
      return options.stream ? collect(result) : result;
    }
    /** Records the agent. `again` replays it, and fails if that reaches the server. */
    async function record(agent) {
      const result = await tracer.trace("agent", agent);
      const trace = await vi.waitFor(last);
      async function again(changed = agent) {
        const sent = requests.length;
        const replayed = await replay(trace, () => tracer.trace("agent", changed));
        expect(requests).toHaveLength(sent);
        return replayed;
      }
      return { result, trace, span: trace.spans.at(-1), again };
    }
    return { client, tracer, requests, last, ask, record, untraced: library.connect(url) };
  }

  describe.each(MODES)("%o", (mode) => {
    test("records one priced span, even if wrapped twice, and leaves the result as it was", async () => {
      const { client, tracer, untraced, ask, record } = await setUp();
      const { result, trace, span } = await record(() => ask(mode, "Weather?", library.wrap(client, tracer)));
      expect(plain(result)).toEqual(plain(await ask(mode, "Weather?", untraced)));
      expect(trace.spans).toMatchObject([{ name: `chat ${library.model}`, type: "llm", status: "success" }]);
      expect(span.attributes).toMatchObject({
        ...USAGE,
        provider: library.provider,
        operation: "chat",
        model: library.model,
        responseModel: library.model,
        responseId: "reply-1",
        finishReasons: [expect.any(String)],
        maxTokens: 50,
        output: { role: "assistant", content: TEXT },
      });
      expect("timeToFirstTokenMs" in span.attributes).toBe(mode.stream);
      expect(trace.costUsd).toBeGreaterThan(0);
      expect(JSON.stringify(trace)).not.toContain(apiKey);
    });

    test.each([undefined, "weather"])("replays the same result for nothing, with tool %s", async (tool) => {
      const { ask, record, last } = await setUp();
      const { result, span, again } = await record(() => ask({ ...mode, tool }));
      if (tool)
        expect(span.attributes.output.toolCalls).toEqual([{ id: "call-1", name: tool, arguments: { city: "Paris" } }]);
      expect(await again()).toEqual({ result, divergence: null, replayedSteps: 1 });
      expect(last().usage).toEqual({});
      expect(last()).toMatchObject({ costUsd: 0, spans: [{ attributes: { output: span.attributes.output } }] });
    });

    test("a changed prompt diverges, once", async () => {
      const { ask, record, last } = await setUp();
      const { again } = await record(() => ask(mode));
      expect(await again(() => ask(mode, "Tides?"))).toMatchObject({
        error: { name: "DivergenceError" },
        divergence: { kind: "changed", path: library.promptPath, recorded: "Weather?", actual: "Tides?" },
      });
      expect(last().spans).toHaveLength(1);
    });

    test("a refusal is the client's own error, in a replay too", async () => {
      const { ask, record, untraced } = await setUp({ intercept: (response) => refuse(response, 400) });
      const failure = (client) => ask(mode, "Weather?", client).catch((error) => error);
      const expected = await failure(untraced);
      let thrown;
      const { span, again } = await record(async () => {
        thrown = await failure();
      });
      expect([thrown.constructor, thrown.message]).toEqual([expected.constructor, expected.message]);
      expect(span).toMatchObject({ status: "error", error: { message: expect.stringContaining("Not now") } });
      expect((await again()).divergence).toBeNull();
      expect([thrown.message, thrown.status ?? thrown.statusCode]).toEqual([expected.message, 400]);
      expect(expected.constructor.isInstance?.(thrown) ?? thrown instanceof expected.constructor).toBe(true);
    });

    test("a retried call is counted once, and replays", async () => {
      let refusals = 1;
      const { ask, record } = await setUp({ intercept: (response) => refusals-- > 0 && refuse(response, 429) });
      const { result, trace, again } = await record(() => ask(mode));
      expect(trace.spans.map(({ status }) => status)).toEqual(
        library.spansPerAttempt ? ["error", "success"] : ["success"],
      );
      expect(trace.usage).toMatchObject(USAGE);
      expect(await again()).toMatchObject({ result, divergence: null });
    });

    test("a call that is aborted before its reply ends as aborted", async () => {
      const controller = new AbortController();
      const { ask, record } = await setUp({ intercept: () => !controller.abort() });
      const { span } = await record(() => ask({ ...mode, signal: controller.signal }).catch(() => {}));
      expect(span.status).toBe("aborted");
    });

    test("without content, only the counts are kept", async () => {
      const { ask, record } = await setUp({ tracing: { recordContent: false } });
      const { trace, again } = await record(() => ask(mode));
      expect(JSON.stringify(trace)).not.toMatch(/Weather|sunny/);
      expect(trace.usage).toMatchObject(USAGE);
      expect((await again()).divergence.kind).toBe("unrecorded");
    });

    test("a reply of an unknown shape has the outcome that it has untraced", async () => {
      const odd = { type: "odd", choices: 7, candidates: "none", content: [null], output: [[]], usage: [] };
      const intercept = (response) =>
        mode.stream ? sendEvents(response, [odd, "null"]).end() : sendJson(response, 200, odd);
      const { ask, record, untraced } = await setUp({ intercept });
      const outcome = (client) => ask(mode, "Weather?", client).then(plain, (error) => error.message);
      const { result, trace } = await record(() => outcome());
      expect(result).toEqual(await outcome(untraced));
      expect(trace.usage.outputTokens).toBeUndefined();
    });
  });

  test("a stream that is aborted keeps what had come, and replays as far", async () => {
    const { client, record } = await setUp({
      intercept: (response, events) => sendEvents(response, upToFirstPiece(events)),
    });
    const { result, span, again } = await record(async () => {
      const controller = new AbortController();
      for await (const chunk of await library.ask(client, "Weather?", { stream: true, signal: controller.signal })) {
        if (!library.textOf(chunk)) continue;
        // The AI SDK reads on after a `break`, unless it is told to stop.
        if (library.spansPerAttempt) controller.abort();
        return library.textOf(chunk);
      }
    });
    expect(span).toMatchObject({ status: "aborted", attributes: { output: { content: PIECES[0] } } });
    expect(span.attributes.outputTokens).toBeUndefined();
    expect(await again()).toMatchObject({ result, divergence: null });
  });

  test("an error inside a stream fails the span, and is thrown again in a replay", async () => {
    const { ask, record } = await setUp({
      intercept: (response, events) => sendEvents(response, [...upToFirstPiece(events), library.errorEvent]).end(),
    });
    const { result, span, again } = await record(() => ask({ stream: true }).catch((error) => error.message));
    expect(result).toContain("Overloaded");
    expect(span).toMatchObject({ status: "error", attributes: { output: { content: PIECES[0] } } });
    expect(span.error.message).toContain("Overloaded");
    expect(await again()).toMatchObject({ result, divergence: null });
  });

  test("a connection that is lost in a stream fails the span", async () => {
    let open;
    const { client, record } = await setUp({
      intercept(response, events) {
        open = sendEvents(response, upToFirstPiece(events));
        return true;
      },
    });
    const { result, span, again } = await record(async () => {
      try {
        for await (const chunk of await library.ask(client, "Weather?", { stream: true }))
          if (library.textOf(chunk)) open.destroy();
      } catch (error) {
        return error.message;
      }
    });
    expect(span).toMatchObject({ status: "error", attributes: { output: { content: PIECES[0] } } });
    expect(await again()).toMatchObject({ result, divergence: null });
  });

  test("a stream of 10,000 tokens replays piece by piece", async () => {
    const pieces = Array.from({ length: 10_000 }, (_, at) => ` ${(at ** 3).toString(36).slice(-1 - (at % 7))}`);
    const { ask, record } = await setUp({ pieces });
    const { again } = await record(async () =>
      (await ask({ stream: true })).map(library.textOf).filter(Boolean).join("|"),
    );
    expect(await again()).toEqual({ result: pieces.join("|"), divergence: null, replayedSteps: 1 });
  });

  test("a credential that spans two chunks is masked", async () => {
    const { ask, record } = await setUp({ pieces: ["Use sk-abcdef", "ghijklmn", "opqrstuv now"] });
    const { span } = await record(() => ask({ stream: true }));
    expect(JSON.stringify(span)).not.toMatch(/abcdef|ghijklmn|opqrstuv/);
  });

  test("the bytes of a stream may be split anywhere, whatever ends its lines", async () => {
    let split = { sizes: [10_000], lineEnd: "\n" };
    async function splittingFetch(url, init) {
      const text = await (await fetch(url, init)).text();
      const bytes = Buffer.from(text.replaceAll("\n", split.lineEnd));
      const chunks = [];
      for (let at = 0; at < bytes.length; at += chunks.at(-1).length)
        chunks.push(bytes.subarray(at, at + split.sizes[chunks.length % split.sizes.length]));
      return new Response(ReadableStream.from(chunks), { headers: { "content-type": "text/event-stream" } });
    }
    const { ask, last } = await setUp({ fetch: splittingFetch });
    const run = async () => [await ask({ stream: true }), { ...last().attributes, timeToFirstTokenMs: 0 }];
    const expected = await run();
    const sizes = fc.array(fc.integer({ min: 1, max: 90 }), { minLength: 1 });
    await fc.assert(
      fc.asyncProperty(fc.record({ sizes, lineEnd: fc.constantFrom("\n", "\r\n") }), async (given) => {
        split = given;
        expect(await run()).toEqual(expected);
      }),
      { seed: 11, numRuns: 15, examples: [[{ sizes: [1], lineEnd: "\r\n" }]] },
    );
  });
});
