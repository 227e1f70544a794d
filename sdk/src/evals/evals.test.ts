import { expect, test } from "vitest";
import { recorder } from "../testing/recorder.ts";
import { toEvalCases, toJsonLines } from "./index.ts";

test("a trace becomes a case with its question, answer, context and tool calls", async () => {
  const { tracer, traces } = recorder();
  const agent = (finish) =>
    tracer.trace("support", async (run) => {
      const documents = [{ id: "refunds#2", text: "Refunds take 5 days." }];
      run.span("search", { type: "retrieval", attributes: { query: "When is my refund?", documents } }, () => {});
      run.span("order", { type: "tool", attributes: { input: { id: 7 } } }, () =>
        run.span("mcp", { type: "tool" }, () => "paid"),
      );
      return finish();
    });
  await agent(() => "In 5 days.");
  await agent(() => Promise.reject(new Error("down"))).catch(() => {});

  const cases = toJsonLines(toEvalCases(traces()))
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(cases).toMatchObject([
    {
      id: traces()[0].traceId,
      input: "When is my refund?",
      expectedOutput: "In 5 days.",
      context: ["Refunds take 5 days."],
      retrievedIds: ["refunds#2"],
      toolCalls: [{ name: "order", input: { id: 7 }, output: "paid" }],
    },
    { expectedOutput: null, metadata: { status: "error" } },
  ]);
});
