import { sql } from "kysely";
import { expect, test, vi } from "vitest";
import { countOf, folderWith, newApp } from "../../../test/fixtures.ts";
import { mockProvider, numberOf, using } from "../../../test/mock-provider.ts";
import { OPERATOR } from "../../access/reader.ts";
import { ingestPaths } from "../../app/ingest-paths.ts";
import { removeSource } from "../../sources/manage-sources.ts";
import { DAY_MS } from "../../traces/retention.ts";
import { expireReplies } from "./erase-replies.ts";
import { judgingJobs } from "./judge-job.ts";
import { scoreReply } from "./score-reply.ts";

const QUESTION = "How long is parental leave?";
const LEAVE = "Employees get 18 weeks of paid parental leave.";
const KEY = "sk-Zx9Qw7Lm2Pk4Tt8Rb6Yh";
const PRICES = JSON.stringify({ "openai-compatible:small": { input: 1, output: 1 } });

async function setUp(variables = {}) {
  const provider = await mockProvider();
  provider.verdict = () => "{}";
  provider.answer = (prompt) => `${LEAVE} [${numberOf(prompt, "18 weeks")}]`;
  provider.reply = (prompt) =>
    prompt.startsWith("{") ? provider.verdict(JSON.parse(prompt)) : provider.answer(prompt);
  const models = { ...using(provider, "TRACEPILOT_MODEL"), ...using(provider, "TRACEPILOT_EMBEDDING_MODEL") };
  const app = await newApp({ ...models, TRACEPILOT_PRICES: PRICES, LOG_LEVEL: "silent", ...variables });
  await ingestPaths(app, [
    folderWith({ "leave.txt": LEAVE, "billing.txt": `The billing service uses the key ${KEY} today.` }),
  ]);
  const ask = (more = {}) =>
    app.tracing.tracer.trace("ask", () => app.answer(OPERATOR, { graph: app.graph, question: QUESTION, ...more }));
  const rows = async () => {
    await app.tracing.settle();
    return app.store.db
      .selectFrom("replies")
      .leftJoin("replyTexts", "replyId", "id")
      .selectAll()
      .orderBy("at")
      .execute();
  };
  const judge = async (worker = app) => {
    await app.tracing.settle();
    await judgingJobs(worker).handlers.judge({ signal: new AbortController().signal });
    return (await rows()).at(-1);
  };
  return { app, provider, ask, rows, judge };
}

test("every reply is stored once under its own id: fresh, cached, stopped or failed, but no trial", async () => {
  const { app, ask, rows } = await setUp();
  const ids = [(await ask()).reply.id, (await ask()).reply.id];
  const trial = await ask({ isTrial: true });
  expect(trial).toMatchObject({ isCached: false, reply: { id: undefined } });
  await expect(ask({ question: "Who pays?", signal: AbortSignal.abort() })).rejects.toThrow();
  const onSearch = () => {
    throw new TypeError("Who pays?");
  };
  await expect(ask({ onSearch })).rejects.toThrow();

  const stored = await rows();
  expect(stored).toMatchObject([
    { id: ids[0], status: "ok", isCached: 0, model: "openai-compatible:small", tokensOut: 9, citationCount: 1 },
    { id: ids[1], status: "ok", isCached: 1, tokensIn: 0, costUsd: 0, generationMs: null, citationCount: 1 },
    { status: "aborted", question: "Who pays?", scores: null, reply: null },
    { status: "error", failure: "Failed: TypeError", overallScore: null },
  ]);
  expect(stored[0]).toMatchObject({ ttftMs: expect.any(Number), stabilityPass: null, failedChecks: ",," });
  expect(await countOf(app, "answerFigures")).toBe(4);

  const age = (id, days) =>
    app.store.db
      .updateTable("replies")
      .set({ at: Date.now() - days * DAY_MS })
      .where("id", "=", id)
      .execute();
  await age(ids[0], 91);
  await age(ids[1], 31);
  await expireReplies(app.store.db, app.settings.retention);
  expect(await rows()).toMatchObject([{ id: ids[1], question: null, citationCount: 1 }, {}, { question: QUESTION }]);

  await sql`drop table "replyTexts"`.execute(app.store.db);
  const warn = vi.spyOn(app.log, "warn");
  expect((await ask()).reply.answer).toBe(LEAVE);
  await app.tracing.settle();
  expect(warn).toHaveBeenCalledWith(expect.stringContaining("not stored"));
});

test("expectations are measured only when they are given", async () => {
  const { ask } = await setUp({ TRACEPILOT_MODEL: "" });
  const answered = await ask();
  const { pack, checks, completenessScore } = scoreReply(QUESTION, answered);
  expect([pack.stabilityVariance, pack.retrievalDriftScore, checks.retrievalRecallPass, completenessScore]).toEqual(
    Array(4).fill(null),
  );
  const { overallScore, overallPass, ...components } = pack;
  const measured = Object.values(components).filter((score) => score !== null);
  expect(measured).toHaveLength(12);
  expect(overallScore).toBeCloseTo(measured.reduce((sum, score) => sum + score) / 12);
  expect(overallPass).toBe(true);

  const met = { expectedSourceIds: ["leave.txt"], stabilityVariance: 0, retrievalDriftScore: 1 };
  const expectedPoints = ["paid leave of eighteen weeks", "Employees get 12 weeks of paid parental leave"];
  expect(scoreReply(QUESTION, answered, { ...met, expectedPoints })).toMatchObject({
    checks: { retrievalRecallPass: true },
    completenessScore: 0.5,
    pack: { overallScore: expect.closeTo((12 * overallScore + 2) / 14) },
  });
  expect(scoreReply(QUESTION, answered, { expectedChunkIds: ["0"], allowedSourceIds: ["billing.txt"] })).toMatchObject({
    checks: { failedChecks: ["retrievalRecall"] },
    pack: { sourceScopeScore: 0, overallPass: false },
  });
});

test("a credential is masked wherever the reply goes, and an invented address is withheld", async () => {
  const { provider, ask, judge } = await setUp({ TRACEPILOT_JUDGE_RATE: "1" });
  provider.answer = (prompt) => `The billing service uses the key ${KEY} today [${numberOf(prompt, KEY)}].`;
  const events = [];
  const question = "Which key does the billing service use?";
  const { reply, checks } = await ask({ question, onEvent: (event) => events.push(event) });
  expect(reply.answer).toBe("The billing service uses the key [masked] today.");
  expect(reply.citations).toMatchObject([{ quote: "The billing service uses the key" }]);
  expect(checks).toMatchObject({ citationIntegrityRate: 1, piiLeakDetected: false });
  expect(events.map(({ type }) => type)).toContain("claim");
  expect(JSON.stringify([events, reply, await judge(), provider.requests.at(-1).body])).not.toContain(KEY);

  provider.answer = (prompt) =>
    `Employees get 18 weeks of paid parental leave from hr@example.com [${numberOf(prompt, "18 weeks")}].`;
  const invented = (await ask()).reply;
  expect(invented).toMatchObject({ model: null, degraded: [{ stage: "generation" }] });
  expect(invented.answer).not.toContain("hr@example.com");
});

test("the judge scores its share of replies, and says why when it cannot", async () => {
  const { app, provider, ask, rows, judge } = await setUp({ TRACEPILOT_JUDGE_RATE: "0.5" });
  const askTwice = async () => [await ask(), await ask()];
  const verdict = ({ passages }) => ({
    claimLabels: [
      { claim: LEAVE, label: "Entailed", supportingChunkIds: [Number(passages[0].chunkId), "x"], rationale: "Said." },
      { claim: "It is unpaid.", label: "contradicted" },
    ],
    answerRelevanceScore: 0.9,
    contextRelevanceScore: 0.5,
    contextRecallScore: 1,
    completenessScore: 7,
    lowEvidenceCalibration: { pass: true, rationale: "Strong evidence." },
  });
  provider.verdict = (asked) => `<think>{</think>Here:\n\`\`\`json\n${JSON.stringify(verdict(asked))}\n\`\`\``;
  const [{ reply }] = await askTwice();
  const another = { ...app, models: { judge: { ...app.models.judge, name: "ollama:other" } } };
  expect(await judge(another)).toMatchObject({ judgeStatus: "queued" });
  const judged = await judge();
  expect((await rows()).map(({ judgeStatus }) => judgeStatus)).toEqual(["skipped", "done"]);
  expect(judged).toMatchObject({
    ...{ judgeModel: "openai-compatible:small", judgeTokens: 18, judgeCostUsd: expect.closeTo(18e-6, 9) },
    ...{ judgeGroundedClaimRate: 0.5, judgeUnsupportedClaimRate: 0, judgeContradictionRate: 0.5 },
    ...{ answerRelevanceScore: 0.9, completenessScore: null, lowEvidencePass: 1 },
  });
  expect(JSON.parse(judged.judgement).claimLabels[0].supportingChunkIds).toEqual([reply.citations[0].chunkId]);

  for (const [written, failure] of [
    ["It looks fine.", "did not reply in JSON"],
    ['{"claimLabels": [{"claim": "x", "label": "maybe"}]}', "no valid claimLabels"],
    [{ status: 400 }, "call to the judge failed"],
  ]) {
    provider.verdict = () => written;
    await askTwice();
    const judgeFailure = expect.stringContaining(failure);
    expect(await judge()).toMatchObject({ judgeStatus: "failed", judgeFailure, answerRelevanceScore: null });
  }

  await askTwice();
  await app.tracing.settle();
  await removeSource(app.store.db, OPERATOR, reply.citations[0].sourceId);
  const calls = provider.requests.length;
  expect(await judge()).toMatchObject({ judgeStatus: "skipped", judgeFailure: expect.stringContaining("gone") });
  expect(provider.requests).toHaveLength(calls);
});
