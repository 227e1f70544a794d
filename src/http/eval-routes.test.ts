import { expect, test, vi } from "vitest";
import { countOf, folderWith, jsonLines } from "../../test/fixtures.ts";
import { newServer } from "../../test/http-client.ts";
import { mockProvider, numberOf, using } from "../../test/mock-provider.ts";
import { updateUser } from "../access/users.ts";
import { ingestPaths } from "../app/ingest-paths.ts";
import { runSuite } from "../app/run-suites.ts";
import { startRun } from "../evaluate/runs/manage-runs.ts";
import { runOptions } from "../evaluate/runs/shapes.ts";

const LEAVE = "Employees get 18 weeks of paid parental leave.";
const CASES = [
  {
    id: "leave",
    question: "How long is parental leave?",
    requiredValues: ["18 weeks"],
    expectedSourcePrefixes: ["le"],
  },
  { id: "next", earlierQuestions: ["How long is parental leave?"], question: "Is it paid?", minSources: 1 },
];

function formWith(name, text) {
  const form = new FormData();
  form.set("file", new File([text], name));
  return form;
}

async function withSuite(cases, variables) {
  const server = await newServer(variables);
  await ingestPaths(server.app, [folderWith({ "leave.md": LEAVE })], { readers: ["ana@example.com"] });
  const ana = await server.as("ana@example.com", "admin");
  const suite = await ana.call("POST", "/api/eval-suites", { name: "Ours", cases });
  const run = async (options, as = ana) => {
    const { id } = await as.call("POST", `/api/eval-suites/${suite.id}/run`, options);
    return vi.waitUntil(async () => {
      const found = await as.call("GET", `/api/eval-runs/${id}`);
      return !["queued", "running"].includes(found.state) && found;
    }, 60_000);
  };
  return { ...server, ana, suite, run };
}

test("stores, edits, downloads and deletes a suite, and says what is wrong with a bad one", async () => {
  const { app, as } = await newServer();
  const ana = await as("ana@example.com", "admin");
  const refusal = async (...request) => (await (await ana.send("POST", ...request)).json()).error;

  const suite = await ana.call("POST", "/api/eval-suites", formWith("Leave.jsonl", jsonLines(CASES)));
  const path = `/api/eval-suites/${suite.id}`;
  expect(suite).toMatchObject({ name: "Leave", graph: "default", caseCount: 2, lastRun: null });
  const added = await ana.call("POST", `${path}/cases`, { question: "Who won the cup?", gold: [] });
  expect((await ana.call("GET", path)).cases[2].expectAbstention).toBe(true);
  await ana.call("DELETE", `${path}/cases/next`);
  const file = await (await ana.send("GET", `${path}/download`)).text();
  expect(JSON.parse(file)).toMatchObject({ name: "Leave", cases: [CASES[0], added] });
  expect(await refusal("/api/eval-suites", formWith("x.json", file))).toMatch(/already a suite called "Leave"/);
  expect((await ana.call("POST", "/api/eval-suites?replace=true", formWith("x.json", file))).id).toBe(suite.id);

  expect(await refusal("/api/eval-suites", formWith("x.jsonl", `${jsonLines(CASES)}\n{`))).toMatch(/line 3: not valid/);
  expect(await refusal("/api/eval-suites", { name: "x", cases: [{ minSources: 1 }] })).toMatch(/^case 1: question/);
  expect(await refusal(`${path}/cases`, CASES[0])).toMatch(/Several cases have the id "leave"/);
  expect(await refusal(`${path}/run`, { repeats: 99 })).toMatch(/^repeats/);

  await ana.call("POST", "/api/graphs/switch", { name: "secret", create: true });
  const hidden = await ana.call("POST", "/api/eval-suites", { name: "Empty", cases: [] });
  expect(await refusal(`/api/eval-suites/${hidden.id}/run`)).toMatch(/no cases yet/);
  const bo = await as("bo@example.com", "admin");
  expect((await bo.call("GET", "/api/eval-suites")).suites).toMatchObject([{ name: "Leave" }]);
  expect(await bo.status("GET", `/api/eval-suites/${hidden.id}`)).toBe(404);
  await bo.call("DELETE", path);
  expect(await countOf(app, "evalSuites")).toBe(1);
});

test("a run asks as its starter, is masked for others, and a failed one is no baseline until it is pinned", async () => {
  const { app, as, ana, suite, run } = await withSuite(CASES);
  const bo = await as("bo@example.com", "admin");

  const first = await run();
  expect(first).toMatchObject({
    ...{ isBaseline: true, isPinned: true, gate: { status: "PASS" }, progress: { done: 2, total: 2 } },
    figures: { successRate: 1, recallAtK: 1, costPerSuccess: 0, stabilityVariance: null, retrievalDriftScore: null },
  });
  const resultPath = `/api/eval-results/${first.results[1].id}`;
  expect((await ana.call("GET", resultPath)).text).toMatchObject({ standalone: "Is it paid (parental leave)?" });
  await app.tracing.settle();
  for (const table of ["answerFigures", "searchFigures", "replies"]) expect(await countOf(app, table)).toBe(0);

  const blind = await run({}, bo);
  expect(blind).toMatchObject({ gate: { status: "FAIL", severity: "P0" }, figures: { retrievalDriftScore: 0 } });
  expect(blind.results[0].comparison.reasons).toContain("It abstained, and should have answered.");
  for (const path of [`/api/eval-runs/${first.id}`, resultPath, `/api/eval-results/${blind.results[0].id}`])
    expect(JSON.stringify(await bo.call("GET", path))).not.toMatch(/Employees|leave\.md/);
  await bo.call("POST", `/api/eval-runs/${first.id}/reveal`, {});
  expect((await bo.call("GET", resultPath)).answer).toBe(LEAVE);

  expect(await run({}, bo)).toMatchObject({ gate: { status: "FAIL" }, comparison: { baselineRunIds: [first.id] } });
  await bo.call("POST", `/api/eval-runs/${blind.id}/pin`);
  const accepted = await run({ baseline: "window" }, bo);
  expect(accepted).toMatchObject({ gate: { status: "PASS" }, comparison: { baselineRunIds: [blind.id] } });
  expect((await run({ baseline: "window" }, bo)).comparison.baselineRunIds).toEqual([accepted.id, blind.id]);
  expect((await run({ baseline: "pinned" }, bo)).comparison.baselineRunIds).toEqual([blind.id]);
  expect((await bo.call("GET", `/api/eval-suites/${suite.id}`)).runs).toHaveLength(6);
  expect((await bo.call("GET", "/api/admin/audit?kind=eval")).events).toHaveLength(7);

  await ana.call("DELETE", `/api/sources/${(await ana.call("GET", "/api/sources")).sources[0].id}`);
  expect(await ana.call("GET", resultPath)).toMatchObject({ visibility: "withdrawn", answer: null, text: null });
});

test("asks again for stability, goes on after a restart, stops when cancelled, and fails when degraded", async () => {
  const provider = await mockProvider();
  const cases = [CASES[0], { ...CASES[0], id: "again" }];
  const { app, ana, suite, run } = await withSuite(cases, using(provider, "TRACEPILOT_MODEL"));
  const wordings = [LEAVE, "Parental leave lasts 18 weeks."];
  provider.reply = (prompt) => `${wordings[provider.requests.length % 2]} [${numberOf(prompt, LEAVE)}]`;
  const start = (options) =>
    startRun(app, ana.user, { suiteId: suite.id, options: runOptions.parse(options), runBy: "caller" });
  const execute = ({ id }, report = () => {}, signal = new AbortController().signal) =>
    runSuite(app, id, { signal, report });
  const read = ({ id }) => ana.call("GET", `/api/eval-runs/${id}`);

  const restarted = await start({ repeats: 2 });
  const stopping = new AbortController();
  await expect(execute(restarted, (done) => done === 1 && stopping.abort(), stopping.signal)).rejects.toThrow();
  await execute(restarted);
  await execute(restarted);
  expect(provider.requests).toHaveLength(4);
  const { figures, gate } = await read(restarted);
  expect(figures).toMatchObject({ passedCases: 2, costUsd: null, stabilityVariance: 5 / 9 });
  expect(gate.findings).toMatchObject([{ message: "Answered differently when asked again: leave, again." }]);

  const cancelled = await start({});
  await execute(cancelled, () => ana.call("POST", `/api/eval-runs/${cancelled.id}/cancel`));
  expect(await read(cancelled)).toMatchObject({ state: "cancelled", gate: null });

  provider.reply = () => ({ status: 400 });
  const degraded = await run();
  expect(degraded).toMatchObject({ figures: { successRate: 1, degradedCases: 2 }, gate: { status: "FAIL" } });
  expect(await ana.status("POST", `/api/eval-runs/${degraded.id}/pin`)).toBe(409);

  const orphaned = await start({});
  await updateUser(app.store, ana.user.id, { disabled: true });
  await expect(execute(orphaned)).rejects.toThrow(/no longer an active user/);
});
