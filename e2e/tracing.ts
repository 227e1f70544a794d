import type { Page } from "@playwright/test";
import { createTracer, type Tracer } from "#sdk";
import { OtlpExporter } from "#sdk/otlp";
import type { Install } from "./fixtures.ts";

export function tracerFor({ url }: Install, apiKey: string): Tracer {
  const exporter = new OtlpExporter({ url: `${url}/v1/traces`, apiKey, timeoutMs: 60_000 });
  return createTracer({ exporter, environment: "staging" });
}

/** A project of the admin's, and a tracer that sends to it. */
export async function newProject(install: Install, name: string) {
  const { id } = await (await install.api.post("/api/projects", { data: { name } })).json();
  const { key } = await (await install.api.post(`/api/projects/${id}/keys`, { data: { name: "tests" } })).json();
  return { id, path: `/traces/${id}`, tracer: tracerFor(install, key) };
}

/** Sends a run that retrieves, calls a model and then a tool. If it `fails`, the tool does, and the model is unpriced. */
export async function runAgent(tracer: Tracer, { fails = false, question = "Where is order 1042?" } = {}) {
  const labels = { sessionId: fails ? "session-2" : "session-1", userId: "ada" };
  const root = tracer.startTrace("refund agent", { ...labels, attributes: { input: question } });
  const documents = [{ id: "7", source: "refunds.md", score: 0.83, text: "Refunds take five days." }];
  root.startSpan("find policy", { type: "retrieval", attributes: { query: "refunds", documents } }).end();

  const model = root.startSpan("plan", { type: "llm" }).setAttributes({
    ...{ model: fails ? "home-made" : "gpt-4o", inputTokens: 1200, cacheReadTokens: 1024, outputTokens: 40 },
    input: { messages: [{ role: "user", content: question }] },
    output: { role: "assistant", content: "", toolCalls: [{ name: "get_order", arguments: { order: 1042 } }] },
    "replay.response": "kept for replay",
  });
  model.markFirstToken();
  model.end();

  const tool = root.startSpan("get_order", { type: "tool", attributes: { input: { order: 1042 } } });
  if (fails) tool.fail(new Error("The warehouse timed out."));
  else tool.setAttribute("output", { status: "shipped" }).end();
  root.setAttribute("output", fails ? "It has been lost." : "It has shipped.").end();
  await tracer.flush();
  return { traceId: root.traceId, modelSpanId: model.spanId };
}

export const spanPanel = (page: Page) => page.getByRole("region", { name: "Span", exact: true });
export const selectedSpan = (page: Page) => page.getByRole("treeitem", { selected: true });
