import { setTimeout as sleep } from "node:timers/promises";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { collect, recorder } from "../testing/recorder.ts";
import { replay } from "./index.ts";

/** Records `agent`. `again` replays it, or a changed one, and fails if any step's work runs. */
async function record(agent, options) {
  const { tracer, last } = recorder(options);
  const start = (which, guard) =>
    tracer.trace("agent", (run) =>
      which((name, input, work, type = "tool") => run.span(name, { type, attributes: { input } }, guard(work))),
    );
  const result = await start(agent, (work) => work);
  const recording = last();
  async function again(changed = agent, replayOptions = {}) {
    let calls = 0;
    const replayed = await replay(recording, () => start(changed, () => async () => calls++), replayOptions);
    expect(calls).toBe(0);
    return replayed;
  }
  return { result, again, last };
}

const research =
  (topic, steps = ["search", "write"]) =>
  async (step) => {
    let text = topic;
    for (const name of steps) text = await step(name, { text }, async () => `${name} of ${text}`, "llm");
    return text;
  };

test("gives every kind of result back in its form, and spends nothing", async () => {
  const { result, again, last } = await record(async (step) => {
    const words = async function* () {
      yield* ["one ", "two"];
    };
    return [
      step("add", [1, 2], () => 3) + 1,
      await step("rich", 0, async () => ({ at: new Date(5), id: 7n, seen: new Map([["a", new Set([1])]]) })),
      await step("void", 0, async () => {}),
      await step("flaky", 0, () => Promise.reject(Object.assign(new Error("busy"), { code: 429 }))).catch((error) => [
        error.message,
        error.code,
      ]),
      await collect(step("generator", 0, words)),
      await collect(await step("readable", 0, async () => ReadableStream.from([{ a: 1 }, { a: 2 }]))),
      await step("outer", 0, () =>
        step("inner", 0, async (span) => span.setAttributes({ inputTokens: 9, output: "short" }) && "long", "llm"),
      ),
      await step("own output", 0, async (span) => span.setAttributes({ input: 1, output: "short" }) && new Date(9)),
    ];
  });
  expect(await again()).toEqual({ result, divergence: null, replayedSteps: 8 });
  expect(last()).toMatchObject({ usage: {}, costUsd: 0 });
});

test.each([
  ["changed", research("tides"), { step: 1, name: "search", path: "input.text", recorded: "moons", actual: "tides" }],
  ["added", research("moons", ["search", "check", "write"]), { step: 2, name: "check", recorded: "write" }],
  ["skipped", research("moons", ["search"]), { step: 2, name: "write" }],
  ["result", async (step) => `${await research("moons")(step)}!`, { name: "agent", path: "output" }],
])("shows the first step that diverges: %s", async (kind, changed, expected) => {
  const { again } = await record(research("moons"));
  const { divergence } = await again(changed);
  expect(divergence).toMatchObject({ kind, ...expected });
  expect(divergence.message).toContain(expected.name);
});

test("a divergence is reported though the agent swallows it, and ignored paths are none", async () => {
  const { again } = await record(research("moons"));
  expect((await again((step) => research("tides")(step).catch(() => "sorry"))).divergence.step).toBe(1);
  expect((await again(research("tides"), { ignore: ["input.*"] })).divergence).toBeNull();
});

test.each([{ maxValueLength: 50 }, { recordContent: false }])(
  "a result that %o cut is never passed off as whole",
  async (options) => {
    const { again } = await record((step) => step("fetch", 0, async () => "word ".repeat(100)), options);
    expect(await again()).toMatchObject({ error: { name: "DivergenceError" }, divergence: { kind: "unrecorded" } });
  },
);

test("parallel steps get their own results, in the order in which they ended", async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.array(fc.integer({ min: 0, max: 3 }), { maxLength: 3 }), { maxLength: 4 }),
      async (branches) => {
        const { result, again } = await record(async (step) => {
          const ended = [];
          const follow = async (delays, branch) => {
            for (const [at, delay] of delays.entries())
              ended.push(await step("fetch", [branch, at], () => sleep(delay, `${branch}.${at}`)));
          };
          await Promise.all(branches.map(follow));
          return ended;
        });
        expect(await again()).toMatchObject({ result, divergence: null });
      },
    ),
    { seed: 5, numRuns: 40 },
  );
});

test("a call that is a trace of its own replays in another session", async () => {
  const { tracer, last } = recorder();
  const ask = (sessionId, reply) => tracer.span("ask", { type: "llm", sessionId }, async () => reply);
  await ask("monday", "recorded");
  expect(await replay(last(), () => ask("tuesday", "live"))).toMatchObject({ result: "recorded", divergence: null });
});

test.each([
  ["beyond the cut of a long request", { input: ["word ".repeat(60_000), "Lisbon"], topK: 3 }, "inputDigest"],
  ["an attribute that is no longer sent", { input: ["word ".repeat(60_000), "Oslo"] }, "topK"],
])("sees a change in %s", async (_name, changed, path) => {
  const { tracer, last } = recorder();
  const ask = (attributes) =>
    tracer.span("ask", { type: "llm", attributes }, async (span) => span.setAttribute("note", 1) && "password=x1");
  const attributes = { input: ["word ".repeat(60_000), "Oslo"], topK: 3 };
  await ask(attributes);
  const recording = last();
  expect(await replay(recording, () => ask(attributes))).toMatchObject({ divergence: null, maskedSteps: [1] });
  expect((await replay(recording, () => ask(changed))).divergence).toMatchObject({ kind: "changed", path });
});
