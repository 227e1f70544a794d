import { expect, test, vi } from "vitest";
import { countOf } from "../../test/fixtures.ts";
import { newServer } from "../../test/http-client.ts";
import { mockProvider, using } from "../../test/mock-provider.ts";
import { replyDetail } from "../evaluate/replies/shapes.ts";

const query = "How long is parental leave?";
const LEAVE = "Employees get 18 weeks of paid parental leave.";
const VERDICT = {
  claimLabels: [{ claim: LEAVE, label: "entailed", supportingChunkIds: [], rationale: "It says parental leave." }],
  answerRelevanceScore: 1,
  lowEvidenceCalibration: { pass: true, rationale: "The parental leave passage is clear." },
};

async function setUp() {
  const provider = await mockProvider();
  provider.reply = () => JSON.stringify(VERDICT);
  const { app, as } = await newServer(using(provider, "TRACEPILOT_JUDGE_MODEL"));
  const [ana, admin] = [await as("ana@example.com", "member"), await as("admin@example.com", "admin")];
  await ana.upload({ "parental.txt": LEAVE }, "ana@example.com");
  const turn = (await ana.events("/api/chat", { query })).at(-1);
  const detail = async () => replyDetail.parse(await admin.call("GET", `/api/admin/replies/${turn.reply.id}`));
  return { app, ana, admin, turn, detail, feedbackPath: `/api/replies/${turn.reply.id}/feedback` };
}

test("an admin sees a reply's figures, its text once revealed, and none of a deleted source", async () => {
  const { ana, admin, turn, detail, feedbackPath } = await setUp();
  const [{ chunkId, sourceId }] = turn.reply.citations;
  await ana.call("PUT", feedbackPath, { rating: "down", comment: "Parental leave is longer." });
  await ana.call("POST", "/api/clicks", { traceId: turn.reply.traceId, chunkId });
  await vi.waitUntil(async () => (await detail()).judge.status === "done", 20_000);

  const masked = await detail();
  expect(JSON.stringify(masked)).not.toMatch(new RegExp(`parental|${sourceId}`, "i"));
  expect(masked).toMatchObject({
    ...{ email: "ana@example.com", conversationId: turn.conversationId, status: "ok", model: null, isMasked: true },
    retrieval: { chunks: [{ hidden: "masked" }], chunksReturnedCount: 1, retrievalLatencyMs: expect.any(Number) },
    citations: { items: [{ hidden: "masked", isClicked: true }], clickCount: 1, citationIntegrityRate: 1 },
    judge: { groundedClaimRate: 1, tokens: 18, costUsd: null, contextRecallScore: null },
    feedback: { rating: "down", comment: null },
    deterministic: { failedChecks: [] },
    tools: [],
  });
  expect(masked.enterprise.components).toHaveLength(14);
  expect(masked.spans).toContainEqual(expect.objectContaining({ name: "retrieve", kind: "retrieval" }));

  await admin.call("POST", `/api/admin/replies/${turn.reply.id}/reveal`, { reason: "A complaint" });
  expect(await detail()).toMatchObject({
    ...{ question: query, reply: turn.reply, isMasked: false, reveals: [{ detail: "A complaint" }] },
    retrieval: { chunks: [{ chunkId, sourceId, snippet: LEAVE }] },
    eval: { claimLabels: [{ claim: LEAVE, label: "entailed", supportingChunkIds: [chunkId] }] },
    judge: { claims: [LEAVE], lowEvidenceCalibration: VERDICT.lowEvidenceCalibration },
    feedback: { comment: "Parental leave is longer." },
  });

  await ana.call("DELETE", `/api/sources/${sourceId}`);
  const withdrawn = await detail();
  expect(withdrawn).toMatchObject({ question: query, sight: { answer: "withdrawn" } });
  expect(JSON.stringify(withdrawn)).not.toContain("18 weeks");
});

test("feedback can be changed and taken back, and a conversation's text goes with it", async () => {
  const { app, ana, admin, turn, detail, feedbackPath } = await setUp();
  const conversationPath = `/api/conversations/${turn.conversationId}`;
  const given = async () => (await ana.call("GET", conversationPath)).turns[0].feedback;
  await ana.call("PUT", feedbackPath, { rating: "up" });
  expect(await given()).toEqual({ rating: "up", comment: null });
  await ana.call("DELETE", feedbackPath);
  expect(await given()).toBeNull();
  await ana.call("PUT", feedbackPath, { rating: "up" });
  await ana.call("PUT", feedbackPath, { rating: "down", comment: " Too short\0 " });
  expect(await given()).toEqual({ rating: "down", comment: expect.stringMatching(/^Too short/) });
  for (const body of [{ rating: "great" }, { rating: "up", comment: "x".repeat(2001) }])
    expect(await ana.status("PUT", feedbackPath, body)).toBe(400);

  const session = await ana.call("POST", "/api/sessions", {});
  const { reply } = (await ana.events("/api/answer/stream", { query, sessionId: session.id })).at(-1);
  await ana.call("PUT", `/api/replies/${reply.id}/feedback`, { rating: "up" });
  expect((await ana.call("GET", `/api/sessions/${session.id}/traces`)).traces[0].feedback.rating).toBe("up");

  await admin.call("POST", `/api/admin/replies/${turn.reply.id}/reveal`, {});
  await ana.call("DELETE", conversationPath);
  await ana.call("DELETE", `/api/sessions/${session.id}`);
  expect(await detail()).toMatchObject({
    ...{ isErased: true, question: null, reply: null, eval: { groundedClaimRate: 1 } },
    feedback: { rating: "down", comment: null },
  });
  expect([await countOf(app, "replies"), await countOf(app, "replyTexts")]).toEqual([2, 0]);
  expect(await ana.status("PUT", feedbackPath, { rating: "up", comment: "Late" })).toBe(409);
});
