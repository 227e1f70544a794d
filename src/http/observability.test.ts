import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { countOf, folderWith, HANDBOOK } from "../../test/fixtures.ts";
import { clientFor, newServer } from "../../test/http-client.ts";
import { mockProvider, numberOf, using } from "../../test/mock-provider.ts";
import { ingestPaths } from "../app/ingest-paths.ts";
import { enqueueSync } from "../ingest/ingest-jobs.ts";

const TOKEN = "a token for the scraper".replaceAll(" ", "-");
const METRICS = `chat_ttft_seconds chat_total_duration_seconds rag_retrieval_duration_seconds rag_chunks_returned
  rag_sources_returned rag_top_similarity rag_dedup_sources_saved llm_duration_seconds llm_tokens_input_total
  llm_tokens_output_total http_requests_total http_request_duration_seconds errors_total grounding_rate`.split(/\s+/);

/** A folder, an upload, a conversation of two questions, one question that the provider fails, and a search. */
async function usedServer() {
  const provider = await mockProvider();
  provider.reply = (prompt) => {
    if (prompt.includes("Question: What is the guest")) return { status: 400 };
    if (prompt.includes("Last question")) return "How long is parental leave?";
    return `Employees get 18 weeks of paid parental leave [${numberOf(prompt, "18 weeks")}].`;
  };
  const prices = JSON.stringify({ small: { input: 1000, output: 1000 } });
  const server = await newServer({
    ...using(provider, "TRACEPILOT_MODEL"),
    TRACEPILOT_PRICES: prices,
    TRACEPILOT_METRICS_TOKEN: TOKEN,
  });
  const [admin, ana] = [await server.as("a@example.com", "admin"), await server.as("ana@example.com")];
  const folder = folderWith(HANDBOOK);
  await ingestPaths(server.app, [folder]);
  await admin.upload({ "notes.txt": "The canteen opens at noon." });
  await ingestPaths(server.app, [folder]);

  const query = "How long is parental leave?";
  const { conversationId, reply } = (await ana.events("/api/chat", { query })).at(-1);
  await ana.events("/api/chat", { query, conversationId });
  const degraded = await ana.call("POST", "/api/answer", { query: "What is the guest network called?" });
  const search = await admin.call("POST", "/api/trace", { query: "canteen hours", sessionId: "lunch" });
  const report = (tab, query = "") => admin.call("GET", `/api/admin/observability/${tab}?${query}`);
  return { server, admin, ana, folder, reply, degraded, search, report };
}

test("the four reports count what happened, by range and connector", async () => {
  const { server, admin, ana, folder, reply, degraded, search, report } = await usedServer();
  expect(await report("retrieval")).toMatchObject({
    totalSearches: 3,
    recallAt5: null,
    indexSize: await countOf(server.app, "chunks"),
  });

  const cited = { traceId: reply.traceId, chunkId: reply.citations[0].chunkId };
  const sixth = { traceId: search.traceId, chunkId: search.results[5].chunkId };
  for (const [client, click] of [
    [ana, cited],
    [ana, cited],
    [ana, sixth],
    [admin, sixth],
    [ana, { ...cited, chunkId: "none" }],
  ])
    await client.call("POST", "/api/clicks", click);
  const chat = await report("chat");
  const citations = 2 + degraded.citations.length;

  expect(chat).toMatchObject({ requestCount: 3, totalConversations: 2, activeUsers: 1, successRate: 1 });
  // The repeated question came from the cache, but restating it spent tokens.
  expect(chat).toMatchObject({ tokenUsage: 36, avgTokensPerChat: 12, costUsd: expect.closeTo(0.036) });
  expect(chat.topErrors).toEqual([{ error: "Degraded: generation", count: 1, traceId: degraded.traceId }]);
  expect(Object.values(chat.latencySplit).reduce((a, b) => a + b)).toBeCloseTo(chat.avgResponseTime);
  expect(chat.p95DurationMs).toBeGreaterThan(chat.avgResponseTime);
  expect(chat.timeseries).toHaveLength(25);
  expect(chat.timeseries.reduce((sum, hour) => sum + hour.requests, 0)).toBe(3);
  expect(await report("retrieval")).toMatchObject({ recallAt5: 0.5, openedPassages: 2 });
  expect(await report("retrieval", "connector=upload")).toMatchObject({ totalSearches: 1, indexSize: 1 });
  expect(await report("citations")).toMatchObject({
    totalCitations: citations,
    integrityRate: 1,
    clickThroughRate: 1 / citations,
  });
  expect((await admin.call("GET", "/api/admin/traces?sessionId=lunch")).traces).toMatchObject([
    { traceId: search.traceId },
  ]);

  expect(await report("sync")).toMatchObject({ totalSyncs: 3, successRate: 1, docsProcessed: 5 });
  rmSync(folder, { recursive: true });
  await enqueueSync(
    server.app.store,
    await server.app.store.db.selectFrom("collections").selectAll().where("kind", "=", "path").executeTakeFirst(),
  );
  await vi.waitUntil(async () => (await report("sync")).totalSyncs > 3, 20_000);
  expect((await report("sync", "connector=folder")).channels).toMatchObject([
    { isFailing: true, stalenessMs: expect.any(Number) },
  ]);

  await server.app.store.db
    .updateTable("answerFigures")
    .set((eb) => ({ at: eb("at", "-", 3 * 86_400_000), hour: eb("hour", "-", 72) }))
    .execute();
  expect(await report("chat")).toMatchObject({
    requestCount: 0,
    successRate: null,
    p95DurationMs: null,
    avgResponseTime: null,
  });
  expect(await report("chat", "range=7d")).toMatchObject({ requestCount: 3, p95DurationMs: chat.p95DurationMs });
});

test("/metrics needs its token, has every metric, and passes promtool", async () => {
  const { server, admin, ana } = await usedServer();
  await server.anonymous.send("GET", "/api/sources/a-strangers-words");
  const scraper = clientFor(server.url, { authorization: `Bearer ${TOKEN}` });
  const wrong = clientFor(server.url, { authorization: "Bearer wrong" });
  const statuses = [server.anonymous, wrong, ana, admin, scraper].map((client) => client.status("GET", "/metrics"));
  expect(await Promise.all(statuses)).toEqual([401, 401, 403, 200, 200]);

  const text = await (await scraper.send("GET", "/metrics")).text();
  for (const name of METRICS) expect(text).toMatch(new RegExp(`^${name}(_count)?(\\{.*\\})? [1-9]`, "m"));
  expect(text).toContain('http_requests_total{route="/api/chat",method="POST",status="200"} 2');
  expect(text).toContain('http_requests_total{route="/api/sources/:id",method="GET",status="401"} 1');
  expect(text).toContain("llm_tokens_input_total 18\n");
  expect(text).not.toContain("strangers");
  // CI sets PROMTOOL; a fresh clone need not have Prometheus.
  if (process.env.PROMTOOL) {
    const { status, stdout, stderr } = spawnSync(process.env.PROMTOOL, ["check", "metrics"], {
      input: text,
      encoding: "utf8",
    });
    expect([status, stdout + stderr]).toEqual([0, ""]);
  }
});

test("a stopped answer is traced as aborted, and polls and strangers leave no trace", async () => {
  const provider = await mockProvider();
  provider.reply = () => ({ text: "Employees get 18 weeks of paid parental leave [1]. And", ending: "hang" });
  const server = await newServer(using(provider, "TRACEPILOT_MODEL"));
  const admin = await server.as("a@example.com", "admin");
  await admin.push({ externalId: "leave", text: HANDBOOK["leave.md"] });
  await server.anonymous.send("POST", "/api/answer", {});

  const stop = new AbortController();
  const response = await admin.send(
    "POST",
    "/api/chat",
    { query: "How long is parental leave?" },
    { signal: stop.signal },
  );
  // fetch cancels a body that nobody reads, once it is garbage.
  const reading = response.text();
  await vi.waitUntil(() => provider.requests.length > 0, 60_000);
  stop.abort();
  await expect(reading).rejects.toThrow("aborted");
  await vi.waitUntil(() => provider.cancelled > 0, 20_000);
  await vi.waitFor(async () => {
    const { traces } = await admin.call("GET", "/api/admin/traces?text=POST");
    expect(traces.map(({ name, status, errorCount }) => [name, status, errorCount])).toEqual([
      ["POST /api/chat", "aborted", 0],
      ["POST /api/ingest", "success", 0],
    ]);
  }, 20_000);
  expect(await admin.call("GET", "/api/admin/observability/chat")).toMatchObject({
    requestCount: 1,
    successRate: null,
    costUsd: null,
  });
});
