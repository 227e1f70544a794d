import { expect, test } from "vitest";
import { folderWith, HANDBOOK } from "../../test/fixtures.ts";
import { newServer } from "../../test/http-client.ts";
import { storeReplies, UNANSWERED } from "../../test/stored-replies.ts";
import { ingestPaths } from "../app/ingest-paths.ts";

const DAY_MS = 86_400_000;

async function serverWith(repliesBy) {
  const server = await newServer();
  const [admin, ana] = [await server.as("a@example.com", "admin"), await server.as("ana@example.com", "member")];
  await storeReplies(server.app.store.db, repliesBy(admin.user, ana.user));
  const get = (view, query = {}) => admin.call("GET", `/api/admin/${view}?${new URLSearchParams(query)}`);
  return { ...server, admin, ana, get };
}
const idsIn = ({ replies, chats }) => (replies ?? chats).map(({ id }) => id);

test("every figure has its definition, and leads to exactly the replies behind it", async () => {
  const { get, admin } = await serverWith(() => [
    { id: "old", at: Date.now() - 3 * DAY_MS, costUsd: null },
    { id: "good", rating: "up", latencyMs: 200, retrievalLatencyMs: 50, tokensIn: 90, tokensOut: 10, costUsd: 0.25 },
    { id: "half", trust: "warning", groundedClaimRate: 0.5, unsupportedClaimRate: 0.5, overallPass: 0, rating: "down" },
    {
      ...{ id: "judged", judgeStatus: "done", judgeTokens: 300, judgeCostUsd: 0.5, answerRelevanceScore: 0.75 },
      ...{ judgeGroundedClaimRate: 0, judgeUnsupportedClaimRate: 0, judgeContradictionRate: 1 },
    },
    { id: "leak", piiLeakDetected: 1, failedChecks: ",retrievalRelevance,piiLeak,", latencyMs: 900 },
    { id: "refused", ...UNANSWERED },
    { id: "failed", status: "error", latencyMs: 5000 },
    { id: "stopped", status: "aborted" },
  ]);
  const report = await get("quality");
  expect(report).toMatchObject({
    ...{ replyCount: 7, successRate: 5 / 6, refusalRate: 0.2, safetyRate: 0.8, retrievalHitRate: 0.6 },
    ...{ groundingAvg: 0.875, hallucinationRiskRate: 0.5, avgUnsupportedClaimRate: 0.125, overallPassRate: 0.8 },
    ...{ totalP50: 100, totalP95: 900, retrievalP95: 50, tokensAvg: 100, uniqueSourcesAvg: 2, costUsd: 0.25 },
    ...{ toolFailureRate: null, stabilityPassRate: null, generationP50: null, answerRelevanceScore: 0.75 },
    counts: { thumbsUp: 1, thumbsDown: 1, judged: 1, contradicted: 1, piiLeak: 1 },
    judge: { model: null, tokens: 300, costUsd: 0.5 },
  });
  expect(report.failureModes).toContainEqual({ mode: "unsupported", count: 1, rate: 1 / 7 });

  for (const [kind, count] of Object.entries(report.counts)) expect((await get("replies", { kind })).total).toBe(count);
  for (const [measure, count] of Object.entries(report.measuredOn)) {
    const { replies } = await get("replies", { measure });
    expect(replies, measure).toHaveLength(count);
    if (count > 0) expect(replies.reduce((sum, { value }) => sum + value, 0) / count).toBeCloseTo(report[measure]);
  }
  expect(idsIn(await get("replies", { kind: "worst" }))).toEqual(["leak", "half", "failed", "judged"]);
  expect(idsIn(await get("replies", { measure: "groundingAvg" }))[0]).toBe("half");
  expect(idsIn(await get("replies", { measure: "latencyMs" }))[0]).toBe("leak");

  const week = await get("quality", { range: "7d", timeZone: "Asia/Kolkata" });
  expect(week).toMatchObject({ replyCount: 8, costUsd: null, knownCostUsd: 0.25 });
  const { time, until } = week.timeseries.find(({ replyCount }) => replyCount > 0);
  expect(time).toMatch(/T18:30:00/);
  expect(idsIn(await get("replies", { from: time, until }))).toEqual(["old"]);

  for (const bad of ["quality?timeZone=Mars", "replies?kind=x", "replies?from=today", "chats?page=0"])
    expect(await admin.status("GET", `/api/admin/${bad}`), bad).toBe(400);
  for (const missing of ["chats/none", "replies?gap=none"])
    expect(await admin.status("GET", `/api/admin/${missing}`), missing).toBe(404);
});

test("chats are filtered, paged, and flagged against the other replies", async () => {
  const { get } = await serverWith((admin) => [
    ...Array.from({ length: 30 }, () => ({ conversationId: "long" })),
    { conversationId: "bad", user: admin, question: "First", model: "p:m", latencyMs: 900, costUsd: 0.5 },
    { conversationId: "bad", user: admin, question: "Second", status: "error" },
    { id: "lone", environment: "staging", question: null, rating: "down" },
  ]);
  const all = await get("chats");
  expect(all).toMatchObject({ chatCount: 3, environments: ["production", "staging"], models: ["p:m", "quoted"] });
  expect(all.chats).toMatchObject([
    { id: "lone", isErased: true, thumbsDown: 1, regressions: [] },
    { id: "bad", question: "First", replyCount: 2, costUsd: 0.5, regressions: ["successRate", "latencyMs", "costUsd"] },
    { id: "long", question: null, isErased: false, replyCount: 30, models: ["quoted"], regressions: [] },
  ]);
  expect(await get("chats", { flagged: true })).toMatchObject({ total: 1, chatCount: 3, chats: [{ id: "bad" }] });
  expect(idsIn(await get("chats", { environment: "staging" }))).toEqual(["lone"]);
  expect((await get("chats", { model: "p:m" })).chats).toMatchObject([{ id: "bad", replyCount: 1 }]);
  expect((await get("quality", { model: "quoted", environment: "production" })).replyCount).toBe(31);

  const pages = [await get("replies"), await get("replies", { page: 2 })];
  expect(new Set(pages.flatMap(idsIn)).size).toBe(33);
  const long = await get("chats/long", { page: 2 });
  expect(long.replies).toHaveLength(5);
  expect(long).toMatchObject({ total: 30, aggregates: { latencyMs: { p95: 100 }, ttftMs: { avg: null } } });
});

test("gaps group questions by meaning, and show other people's only after an audited reveal", async () => {
  const { app, admin, ana, as, get } = await serverWith((admin, ana) => [
    { ...UNANSWERED, user: ana, question: "Can I bring my dog to the office?" },
    { ...UNANSWERED, user: ana, question: "can i bring my dog to the office" },
    { user: ana, rating: "down", question: "Are dogs allowed in the office?" },
    { ...UNANSWERED, user: admin, question: "Is the office dog friendly?" },
    { ...UNANSWERED, user: ana, question: "How do I set up the VPN?" },
    { ...UNANSWERED, user: ana, question: null },
    { user: ana, rating: "up", question: "Where is the office?" },
  ]);
  await ingestPaths(app, [folderWith(HANDBOOK)]);

  const masked = await get("gaps");
  expect(masked).toMatchObject({ isMasked: true, questionCount: 6, groupedCount: 5 });
  expect(masked.gaps[0]).toMatchObject({ label: null, examples: [], count: 3, unanswered: 2, thumbsDown: 1 });
  expect(masked.gaps.flatMap(({ label }) => label ?? [])).toEqual(["Is the office dog friendly?"]);
  const lists = [await get("replies", { gap: masked.gaps[0].id }), await get("replies"), await get("chats"), masked];
  expect(lists[0].total).toBe(3);
  expect(JSON.stringify(lists)).not.toMatch(/bring|allowed|VPN/);

  await admin.call("POST", "/api/admin/questions/reveal", { reason: "Planning the handbook" });
  const { gaps, reveals } = await get("gaps");
  expect(gaps).toMatchObject([
    { label: "Office dog", count: 4, people: 2 },
    { label: "How do I set up the VPN?", count: 1 },
  ]);
  expect(reveals).toMatchObject([{ email: "a@example.com", detail: "Planning the handbook" }]);
  const other = await as("b@example.com", "admin");
  expect(JSON.stringify(await other.call("GET", "/api/admin/gaps"))).not.toContain("dog");

  const { conversationId } = (await ana.events("/api/chat", { query: "How long is parental leave?" })).at(-1);
  expect((await get("chats")).chats[0]).toMatchObject({ id: conversationId, question: "How long is parental leave?" });
  const chat = await get(`chats/${conversationId}`);
  expect(chat.aggregates.citationIntegrityRate.min).toBe(1);
  expect(JSON.stringify(chat)).not.toContain("18 weeks");
});

test("a restated follow-up is shown as it was typed, unless all that its chat found may be read", async () => {
  const { app, admin, ana, get } = await serverWith(() => []);
  await ana.upload({ "plan.md": "It is called Zebrafish." }, "ana@example.com");
  const [{ id }] = (await ana.call("GET", "/api/sources")).sources;
  const inChat = { user: ana.user, conversationId: "chat" };
  await storeReplies(app.store.db, [
    { ...inChat, question: "What is the plan called?", sourceIds: JSON.stringify([id]) },
    { ...inChat, ...UNANSWERED, id: "next", asked: "Who leads it?", question: "Who leads Zebrafish?" },
  ]);
  await admin.call("POST", "/api/admin/questions/reveal", {});
  const shown = async () => [(await get("replies")).replies[0].question, (await get("gaps")).gaps[0].label];
  expect(await shown()).toEqual(["Who leads it?", "Who leads it?"]);
  await admin.call("POST", "/api/admin/replies/next/reveal", {});
  expect(JSON.stringify(await get("replies/next"))).not.toContain("Zebrafish");

  await ana.call("PUT", `/api/sources/${id}/readers`, { readers: ["ana@example.com", "a@example.com"] });
  expect(await shown()).toEqual(["Who leads Zebrafish?", "Who leads Zebrafish?"]);
  expect((await admin.call("POST", "/api/admin/replies/next/case", {})).case.question).toBe("Who leads it?");
});
