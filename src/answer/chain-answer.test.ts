import { expect, test } from "vitest";
import { folderWith, newApp } from "../../test/fixtures.ts";
import { mockProvider, numberOf, using } from "../../test/mock-provider.ts";
import { TRACKER, WHO_FIXED } from "../../test/tracker.ts";
import { OPERATOR } from "../access/reader.ts";
import { ingestPaths } from "../app/ingest-paths.ts";

async function answerTo(question, variables = {}, more = {}) {
  const app = await newApp(variables);
  await ingestPaths(app, [folderWith({ ...TRACKER, ...more })]);
  return app.answer(OPERATOR, { graph: "default", question });
}

function expectEveryLinkCited({ reply, searched, intactCitations }) {
  const { chain, graphHops } = searched.search.traceLog.executionPath;
  expect(chain.length).toBeGreaterThan(1);
  expect(reply.citations.map(({ chunkId }) => chunkId)).toEqual(expect.arrayContaining(chain));
  const links = graphHops.slice(0, chain.length).flatMap(({ evidence }) => evidence);
  expect(reply.citations).toEqual(expect.arrayContaining(links));
  expect(intactCitations).toBe(reply.citations.length);
}

test("a quoted answer comes from the end of the chain, and cites each link", async () => {
  const answered = await answerTo(WHO_FIXED);
  expect(answered.reply.trust).toBe("review");
  expect(answered.reply.answer).toContain("Reap the pool every minute (#5818): Author: Imre Kovacs");
  expect(answered.reply.answer).toContain("The lasting fix is tracked in OPS-412.");
  expect(answered.reply.answer).not.toMatch(/Tomas Okafor|Whoever wrote/);
  expectEveryLinkCited(answered);
});

test("a written answer gets the links that the model left out", async () => {
  const provider = await mockProvider();
  provider.reply = (prompt) => `The author is Imre Kovacs [${numberOf(prompt, "Imre Kovacs")}].`;
  const answered = await answerTo(WHO_FIXED, using(provider, "TRACEPILOT_MODEL"));
  expect(answered.reply.answer).toMatch(/^The author is Imre Kovacs\.\n- Via OPS-412: /);
  expectEveryLinkCited(answered);
});

test("a chain about something else is no answer", async () => {
  const { reply } = await answerTo("Who wrote the PR that fixed the ticket behind the Lisbon warehouse flood?");
  expect(reply.answer).not.toMatch(/Imre Kovacs|Tomas Okafor/);
});

test.each([
  ["another date", "Who wrote the PR that fixed the ticket behind the checkout outage on 17 June?"],
  ["two keywords", "certificate Kovacs"],
])("a question with %s gets no answer from a chain", async (_, question) => {
  const { reply } = await answerTo(question);
  expect(reply.claims.filter(({ lead }) => lead)).toEqual([]);
});

test("a request that ends in a full stop is answered like the question", async () => {
  const { reply } = await answerTo("Name the author of the PR that fixed the ticket behind the checkout outage.");
  expect(reply.answer).toContain("Imre Kovacs");
});

test("a chain runs through the current edition", async () => {
  const archived = TRACKER["services/payments.md"].replace("Treasury", "Billing");
  const { reply, searched } = await answerTo(
    "Which team owns the service that caused the checkout outage?",
    {},
    { "archive/services/payments.md": archived },
  );
  const { results, traceLog } = searched.search;
  const onChain = results.filter(({ chunkId }) => traceLog.executionPath.chain.includes(chunkId));
  expect(onChain.map(({ externalId }) => externalId)).not.toContain("archive/services/payments.md");
  expect(reply.claims[0].claim).toContain("Treasury");
});
