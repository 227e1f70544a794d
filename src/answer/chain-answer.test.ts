import { expect, test } from "vitest";
import { folderWith, newApp } from "../../test/fixtures.ts";
import { mockProvider, numberOf, using } from "../../test/mock-provider.ts";
import { TRACKER, WHO_FIXED } from "../../test/tracker.ts";
import { OPERATOR } from "../access/reader.ts";
import { ingestPaths } from "../app/ingest-paths.ts";

async function answerTo(question, variables = {}) {
  const app = await newApp(variables);
  await ingestPaths(app, [folderWith(TRACKER)]);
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
  expect(answered.reply.answer).not.toContain("Tomas Okafor");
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
