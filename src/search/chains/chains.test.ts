import * as fc from "fast-check";
import { expect, test, vi } from "vitest";
import { folderWith, found, HANDBOOK, jsonLines, newApp, newReader, writeFiles } from "../../../test/fixtures.ts";
import { TRACKER, WHO_FIXED } from "../../../test/tracker.ts";
import { OPERATOR } from "../../access/reader.ts";
import { ingestPaths } from "../../app/ingest-paths.ts";
import { holderOf, openPath } from "../../ingest/open-path.ts";
import { syncPath } from "../../ingest/sync-path.ts";
import { getVersion } from "../../sources/read-sources.ts";
import { rankByText, StageLog } from "../rank-by-text.ts";
import { search } from "../search.ts";
import { findChains } from "./find-chains.ts";
import { readQuestion } from "./question.ts";

const WITHOUT_MODELS = ["keywords", "chains"];
const look = (app, question, { reader = OPERATOR, ...more } = {}) =>
  search(app, reader, { graph: "default", question, top: 5, ...more });
const chainOf = ({ results, traceLog }) =>
  traceLog.executionPath.chain.map((id) => results.find(({ chunkId }) => chunkId === id).externalId);

async function appWith(files) {
  const app = await newApp();
  await ingestPaths(app, [folderWith(files)]);
  return app;
}

async function indexWithoutVectors(app, graph, files) {
  const { db } = app.store;
  const { collection } = await holderOf(db, graph, await openPath(db, graph, folderWith(files)));
  await syncPath(db, collection, app.settings.reading, { signal: new AbortController().signal, report() {} });
}

test("follows an outage to its ticket and on to the PR, and shows the way", async () => {
  const app = await appWith(TRACKER);
  const response = await look(app, WHO_FIXED);
  const { results, nodes, traceLog } = response;
  expect(results.map(({ externalId }) => externalId)).toEqual(
    expect.arrayContaining(["incidents/checkout.md", "tickets/OPS-412.md", "pulls/5818.md"]),
  );
  expect(traceLog.withoutGraph.map(({ externalId }) => externalId)).not.toContain("tickets/OPS-412.md");
  expect(chainOf(response)).toEqual(expect.arrayContaining(["incidents/checkout.md", "pulls/5818.md"]));
  expect(traceLog.intent).toMatchObject({ type: "relational", decidedBy: "signals" });

  const ticket = nodes.find(({ label }) => label === "OPS-412");
  expect(ticket).toMatchObject({ type: "Ticket", inQuestion: false });
  const hops = traceLog.executionPath.graphHops.filter(({ entityId }) => entityId === ticket.id);
  expect(hops.flatMap(({ evidence }) => evidence.map(({ quote }) => quote))).toEqual(
    expect.arrayContaining(["The lasting fix is tracked in OPS-412.", "Fixes OPS-412."]),
  );

  const lower = await look(app, WHO_FIXED.toLowerCase());
  expect(lower.results).toEqual(results);
});

test("a link runs through another spelling of a name", async () => {
  const app = await appWith(TRACKER);
  const response = await look(app, "Which team owns the service that caused the checkout outage?");
  expect(chainOf(response)).toEqual(expect.arrayContaining(["incidents/checkout.md", "services/payments.md"]));
  expect(response.nodes).toContainEqual(expect.objectContaining({ label: "PaymentService", type: "Service" }));
});

test("a link runs through a hyperlink, whatever its words", async () => {
  const app = await appWith({
    ...HANDBOOK,
    "lab/freezer.md": "# Freezer alarm\n\nWhen the freezer alarm sounds, call [these people](../vendors/nordkyl.md).",
    "vendors/nordkyl.md": "# Nordkyl\n\nThe contract runs until June 2031.",
    "vendors/brightdesk.md": "# Brightdesk\n\nThe contract runs until May 2029.",
  });
  const response = await look(app, "When does the contract of the company that we call for the freezer alarm end?");
  expect(chainOf(response).sort()).toEqual(["lab/freezer.md", "vendors/nordkyl.md"]);
});

test("a question that one passage answers leans on the text", async () => {
  const app = await appWith({ ...TRACKER, ...HANDBOOK });
  const { results, traceLog } = await look(app, "How do I ask for parental leave?");
  expect(results[0].externalId).toBe("leave.md");
  expect(traceLog.intent.type).toBe("semantic");
  expect(traceLog.intent.alpha).toBeGreaterThan(0.6);
});

test("no chain passes through a hidden source", async () => {
  const app = await newApp();
  const { "incidents/checkout.md": incident, ...open } = TRACKER;
  await ingestPaths(app, [folderWith(open)]);
  await ingestPaths(app, [folderWith({ "checkout.md": incident })], { readers: ["ana@example.com"] });
  const [ana, ben] = [await newReader(app, "ana@example.com"), await newReader(app, "ben@example.com")];
  expect(await found(app, ana, WHO_FIXED, { top: 5 })).toContain("tickets/OPS-412.md");
  const response = await look(app, WHO_FIXED, { reader: ben });
  expect(JSON.stringify(response)).not.toMatch(/pay_svc|3 March|forty minutes/);
  expect(response.results.map(({ externalId }) => externalId)).not.toContain("tickets/OPS-412.md");
});

test("a hub leads only to the source about it, and each hop reads once", async () => {
  const app = await newApp();
  const notes = Array.from({ length: 1600 }, (_, at) => ({ id: `n${at}`, text: `We met Acme Holdings on day ${at}.` }));
  await indexWithoutVectors(app, "default", {
    "notes.jsonl": jsonLines(notes),
    "kiln.md": "# Kiln\n\nThe kiln was made by Acme Holdings.",
    "acme.md": "# Acme Holdings\n\nIts head office is in Turku.",
  });
  const question = "Where is the head office of the maker of the kiln?";
  const ranking = await rankByText(
    app,
    OPERATOR,
    { graph: "default", question, stages: WITHOUT_MODELS },
    new StageLog(),
  );
  const read = vi.spyOn(ranking, "read");
  const { chains, hubsThrottled, passagesEvaluated } = await findChains(app.store, readQuestion(ranking));
  expect(read).toHaveBeenCalledTimes(3);
  expect(hubsThrottled).toBe(1);
  expect(passagesEvaluated).toBeLessThan(100);
  const linked = chains.flatMap(({ steps }) => steps.filter(({ link }) => link));
  expect(new Set(linked.map(({ target }) => ranking.chunks.get(target.slot).externalId))).toEqual(new Set(["acme.md"]));
});

test("whatever the text, the trace agrees with the results and quotes exactly", async () => {
  const app = await newApp();
  const name = fc.constantFrom(
    "Ana Ruiz",
    "OPS-7",
    "OPS-8",
    "#4411",
    "LedgerService",
    "Lake Saimaa",
    "ledger_svc",
    "東京",
  );
  const verb = fc.constantFrom("fixed", "reviewed", "depends on", "is near", "(see", "😀");
  const sentence = fc.tuple(name, verb, name).map((words) => `${words.join(" ")}.`);
  const source = fc.record({ title: fc.option(name), text: fc.array(sentence, { minLength: 1, maxLength: 4 }) });
  const question = fc
    .tuple(verb, verb, name)
    .map(([one, other, thing]) => `Who ${one} the thing that ${other} ${thing}?`);
  let graphs = 0;
  const property = fc.asyncProperty(
    fc.array(source, { minLength: 2, maxLength: 9 }),
    question,
    fc.integer({ min: 1, max: 6 }),
    async (sources, asked, top) => {
      const graph = `g${graphs++}`;
      const lines = sources.map(({ title, text }, id) => ({ id, title, text: text.join(" ") }));
      await indexWithoutVectors(app, graph, { "all.jsonl": jsonLines(lines) });
      const { results, nodes, traceLog } = await look(app, asked, { graph, top, stages: WITHOUT_MODELS });
      const { intent, scores, executionPath } = traceLog;
      const ids = results.map(({ chunkId }) => chunkId);

      expect(intent.alpha + intent.beta).toBeCloseTo(1);
      for (const [at, { text, graph }] of scores.entries())
        expect(results[at].score).toBeCloseTo(intent.alpha * text + intent.beta * graph, 3);
      expect(executionPath.chain.length).toBeLessThanOrEqual(4);
      expect(executionPath.graphHops.slice(0, executionPath.chain.length).map(({ toId }) => toId)).toEqual(
        executionPath.chain,
      );
      for (const { fromId, toId, entityId, confidence, evidence } of executionPath.graphHops) {
        expect(ids).toEqual(expect.arrayContaining([toId, fromId ?? toId]));
        expect(confidence >= 0 && confidence <= 1).toBe(true);
        if (entityId)
          expect(nodes.find(({ id }) => id === entityId).chunkIds).toEqual(expect.arrayContaining([fromId, toId]));
        for (const { sourceId, charStart, charEnd, quote } of evidence)
          expect((await getVersion(app.store.db, OPERATOR, sourceId)).version.text.slice(charStart, charEnd)).toBe(
            quote,
          );
      }
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test("hidden sources change no score", async () => {
  const app = await newApp();
  await ingestPaths(app, [folderWith(TRACKER)]);
  const reader = await newReader(app, "ben@example.com");
  const seen = async () => {
    const { results, nodes, traceLog } = await look(app, `${WHO_FIXED} Kovacs?`, { reader });
    return { results, nodes, ...traceLog, timingsMs: null };
  };
  const before = await seen();
  const hidden = { "note.md": "# OPS-412\n\nImre Kovacs wrote about the checkout outage, and about pay_svc." };
  await ingestPaths(app, [folderWith(hidden)], { readers: ["ana@example.com"] });
  expect(await seen()).toEqual(before);
});

test("a search during which a source of its chain is edited starts again", async () => {
  const app = await newApp();
  const folder = folderWith(TRACKER);
  await ingestPaths(app, [folder]);
  const { rerank } = app.models;
  vi.spyOn(app.models, "rerank").mockImplementationOnce(async (...given) => {
    writeFiles(folder, { "pulls/5818.md": `${TRACKER["pulls/5818.md"]} Merged.` });
    await ingestPaths(app, [folder]);
    await app.indexes("default");
    return rerank(...given);
  });
  expect(chainOf(await look(app, WHO_FIXED))).toContain("pulls/5818.md");
});

test("among hundreds of equal scores, the order of ingest decides nothing", async () => {
  const app = await newApp();
  const lines = Array.from({ length: 500 }, (_, at) => ({ id: `n${at}`, text: `Backup ${at + 1000} finished.` }));
  await indexWithoutVectors(app, "a", { "all.jsonl": jsonLines(lines) });
  await indexWithoutVectors(app, "b", { "all.jsonl": jsonLines(lines.toReversed()) });
  const within = (graph) => found(app, OPERATOR, "backup finished", { graph, stages: WITHOUT_MODELS });
  expect(await within("a")).toEqual(await within("b"));
});

test("names link passages in a script without spaces or capitals", async () => {
  const app = await newApp();
  await indexWithoutVectors(app, "default", {
    "a.md": "# 山田太郎\n\n山田太郎は北浜大学を卒業した技術者です。",
    "b.md": "# 北浜大学\n\n一九五二年に創立されました。",
  });
  const { nodes } = await look(app, "山田太郎の母校はいつ創立されましたか？", { stages: WITHOUT_MODELS });
  expect(nodes).toContainEqual(expect.objectContaining({ label: "北浜大学", inQuestion: false }));
});

test("a question counts as about as long in Chinese as in English", async () => {
  const app = await newApp();
  const lengthOf = async (question) => {
    const request = { graph: "default", question, stages: WITHOUT_MODELS };
    return readQuestion(await rankByText(app, OPERATOR, request, new StageLog())).length;
  };
  const english = await lengthOf("How many days of paid annual leave do employees get?");
  expect((await lengthOf("员工每年有多少天带薪年假？")) / english).toBeCloseTo(1, 0);
});
