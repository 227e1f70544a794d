import { expect, test } from "vitest";
import { countOf, HANDBOOK } from "../../test/fixtures.ts";
import { newServer } from "../../test/http-client.ts";

const LEAVE = "How many weeks of paid parental leave do employees get?";
const BUDGET = "What is the budget of Project Zebrafish?";
const budgetOf = (amount) => ({
  "zebrafish.md": `# Project Zebrafish\n\nThe budget of Project Zebrafish is ${amount}.`,
});

async function withReplies() {
  const server = await newServer();
  const [admin, member] = [await server.as("admin@example.com", "admin"), await server.as("mia@example.com", "member")];
  await admin.upload({ "leave.md": HANDBOOK["leave.md"] }, "everyone");
  await member.upload(budgetOf("$73,500"), "mia@example.com");
  const ask = async (client, query, filter) => (await client.call("POST", "/api/answer", { query, filter })).id;
  const post = (id, action, body = {}) => admin.call("POST", `/api/admin/replies/${id}/${action}`, body);
  const statusOf = (id, action, body = {}) => admin.status("POST", `/api/admin/replies/${id}/${action}`, body);
  const audited = async (kind) => (await admin.call("GET", `/api/admin/audit?kind=${kind}`)).events;
  return { ...server, admin, member, ask, post, statusOf, audited };
}

test("a replay asks afresh as the asker, is masked and audited, and is no part of production", async () => {
  const { app, admin, member, ask, post, statusOf, audited } = await withReplies();
  const id = await ask(member, BUDGET);

  const masked = await post(id, "replay");
  expect(masked).toMatchObject({ isSameAnswer: true, replayed: { visibility: "masked", answer: null } });
  expect(masked.replayed.sources[0]).toEqual({ hidden: "masked", isCited: true, isInBoth: true });
  const tracePath = `/api/projects/tracepilot/traces/${masked.replayed.traceId}`;
  const trace = await admin.call("GET", `${tracePath}/export`);
  expect(trace.spans.map(({ name }) => name)).toContain("retrieve");
  expect(JSON.stringify([masked, trace])).not.toMatch(/zebrafish|73,500/i);

  await member.upload(budgetOf("$91,000"), "mia@example.com");
  await post(id, "reveal");
  const { isSameAnswer, original, replayed } = await post(id, "replay");
  expect(isSameAnswer).toBe(false);
  expect(original.answer).toContain("$73,500");
  expect(replayed.answer).toContain("$91,000");

  await app.tracing.settle();
  for (const table of ["replies", "answerFigures", "searchFigures"]) expect(await countOf(app, table), table).toBe(1);
  const entry = { email: "admin@example.com", subject: `reply:${id}`, detail: "As mia@example.com" };
  expect(await audited("replay")).toMatchObject([entry, entry]);

  await admin.call("PATCH", `/api/admin/users/${member.user.id}`, { disabled: true });
  expect(await statusOf(id, "replay")).toBe(409);
});

test("a replay keeps the filter, and loses a source that the asker has lost", async () => {
  const { admin, member, ask, post } = await withReplies();
  const { sources } = await admin.call("GET", "/api/sources");
  const id = await ask(member, LEAVE, { sourceIds: [sources[0].id] });
  await post(id, "reveal");
  expect((await post(id, "replay")).replayed.sources).toMatchObject([{ title: "Leave", isCited: true }]);

  await admin.call("PUT", `/api/sources/${sources[0].id}/readers`, { readers: ["admin@example.com"] });
  const lost = await post(id, "replay");
  expect(lost.original.sources).toMatchObject([{ title: "Leave", isInBoth: false }]);
  expect(lost.replayed).toMatchObject({ trust: null, sources: [] });

  await admin.call("DELETE", `/api/sources/${sources[0].id}`);
  const { original } = await post(id, "replay");
  expect(original).toMatchObject({ visibility: "withdrawn", answer: null, sources: [{ hidden: "withdrawn" }] });
});

test("a reply or its trace becomes a case, with its figures and sources, and the case can be rewritten", async () => {
  const { admin, ask, post, statusOf } = await withReplies();
  const { id, traceId, answer } = await admin.call("POST", "/api/answer", { query: LEAVE });
  const added = await post(id, "case");
  expect(added).toMatchObject({
    suiteName: "From replies",
    isNew: true,
    case: { question: LEAVE, expectedSourcePrefixes: ["leave.md"], requiredValues: [expect.stringContaining("18")] },
  });

  const casePath = `/api/eval-suites/${added.suiteId}/cases/${added.case.id}`;
  await admin.call("PUT", casePath, { ...added.case, requiredValues: ["20 weeks"] });
  expect(await post(id, "case")).toMatchObject({ isNew: false, case: { requiredValues: ["20 weeks"] } });
  expect(await admin.status("PUT", casePath, { question: LEAVE })).toBe(400);
  expect(await admin.status("PUT", `${casePath}-gone`, added.case)).toBe(404);

  const unanswered = await post(await ask(admin, "Who won the world cup in 1998?"), "case");
  expect(unanswered).toMatchObject({ suiteId: added.suiteId, case: { expectAbstention: true } });

  await admin.call("PUT", `/api/replies/${id}/feedback`, { rating: "down" });
  const chosen = await admin.call("POST", "/api/eval-suites", { name: "Bad replies", cases: [] });
  const ratedDown = await post(id, "case", { suiteId: chosen.id });
  expect(ratedDown.case).toEqual({ id: added.case.id, question: LEAVE, minSources: 1, gold: [], replyId: id });
  expect(await statusOf(id, "case", { suiteId: "none" })).toBe(404);

  const download = await admin.send("GET", `/api/projects/tracepilot/traces/${traceId}/export?as=case`);
  const form = new FormData();
  form.set("file", new File([await download.text()], "case.jsonl"));
  const { cases } = await admin.call("POST", "/api/eval-suites", form);
  expect(cases).toEqual([{ id: traceId, question: LEAVE, minSources: 1, expectedPoints: [answer], gold: [] }]);
});

test("a case takes no masked question, and nothing from a source that is not everyone's", async () => {
  const { admin, member, ask, post, statusOf, audited } = await withReplies();
  const id = await ask(member, BUDGET);
  expect(await statusOf(id, "case")).toBe(403);
  expect((await admin.call("GET", "/api/eval-suites")).suites).toEqual([]);

  await post(id, "reveal");
  const added = await post(id, "case");
  expect(added.case).toEqual({ id: expect.any(String), question: BUDGET, minSources: 1, gold: [], replyId: id });
  expect(await audited("eval")).toMatchObject([{ subject: `reply:${id}` }]);
});
