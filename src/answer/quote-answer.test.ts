import * as fc from "fast-check";
import { expect, test } from "vitest";
import { folderWith, HANDBOOK, newApp } from "../../test/fixtures.ts";
import { OPERATOR } from "../access/reader.ts";
import { ingestPaths } from "../app/ingest-paths.ts";
import { getVersion } from "../sources/read-sources.ts";
import { chooseQuotes } from "./choose-quotes.ts";
import { rankCandidates } from "./quote-scoring.ts";

async function asking(files) {
  const app = await newApp();
  await ingestPaths(app, [folderWith(files)]);
  return async (question) => {
    const { reply } = await app.answer(OPERATOR, { graph: app.graph, question });
    for (const { sourceId, sourceVersionId, charStart, charEnd, quote } of reply.citations) {
      const { version } = await getVersion(app.store.db, OPERATOR, sourceId, sourceVersionId);
      expect(version.text.slice(charStart, charEnd)).toBe(quote);
    }
    return reply;
  };
}

test("quotes the sentence or the row that answers, and abstains where none does", async () => {
  const ask = await asking(HANDBOOK);

  const leave = await ask("How many weeks of parental leave do employees get?");
  expect(leave).toMatchObject({ trust: "grounded", degraded: [] });
  expect(leave.answer).toMatch(/^Employees get 18 weeks/);
  expect(leave.answer).not.toContain("sick");

  const hotel = await ask("What is the nightly hotel limit in Oslo?");
  expect(hotel.answer).toContain("City: Oslo; Nightly limit: €210");
  expect(hotel.citations.map(({ quote }) => quote)).toContain("| Oslo | €210 | Finance |");

  const absent = await ask("Which dental insurer do we use?");
  expect(absent).toMatchObject({ abstained: true, trust: null, citations: [] });
  expect(absent.nearest.length).toBeGreaterThan(0);
});

test("the date of a page is quoted only to a question about the page", async () => {
  const ask = await asking({
    "runbook.md": "---\ntitle: Ferry launch runbook\ndate: 2024-11-06\n---\n\nCheck the engines before the launch.\n",
    "goals.md": "# Goals\n\nThe ferry launches on November 15, 2024.\n",
  });
  const { answer } = await ask("When does the ferry launch?");
  expect(answer).toContain("November 15");
  expect(answer).not.toContain("2024-11-06");
  expect((await ask("When was the ferry launch runbook written?")).answer).toContain("2024-11-06");
});

test("a lead-in brings its list", async () => {
  const ask = await asking({
    "visit.md": "# Site visits\n\nOn a site visit you must bring:\n\n- a helmet\n- steel-capped boots\n- a torch\n",
  });
  expect((await ask("What must I bring on a site visit?")).answer).toContain(
    "- a helmet\n- steel-capped boots\n- a torch",
  );
});

test("another language is answered by its words, for review", async () => {
  const ask = await asking({
    "urlaub.md":
      "# Urlaub\n\nDer Antrag wird im Personalportal gestellt. Alle Beschäftigten haben 30 Tage Urlaub im Jahr. " +
      "Die Kantine ist während der Sommerferien geschlossen.\n",
  });
  const reply = await ask("Wie viele Tage Urlaub haben die Beschäftigten?");
  expect(reply).toMatchObject({ trust: "review", degraded: [] });
  expect(reply.answer).toContain("30 Tage");
  expect((await ask("Welche Farbe hat der Dienstwagen des Vorstands?")).abstained).toBe(true);
});

test("the best candidate is always quoted, once, and others only while the answer stays short", async () => {
  const hits = [{}, {}, {}];
  const candidate = fc.record({
    hit: fc.constantFrom(...hits),
    kind: fc.constantFrom("heading", "paragraph", "item", "row"),
    text: fc.tuple(fc.nat(600), fc.constantFrom(".", ":", "?")).map(([length, end]) => "x".repeat(length) + end),
    score: fc.integer({ min: -5, max: 5 }),
  });
  await fc.assert(
    fc.property(fc.array(candidate, { minLength: 1, maxLength: 30 }), (all) => {
      const candidates = all.map(({ kind, score, ...rest }, start) => ({
        ...rest,
        unit: { kind, start },
        features: { score },
      }));
      const ranked = rankCandidates(candidates, { score: 1 });
      const texts = chooseQuotes(ranked).map(({ text }) => text);
      expect(texts).toContain(ranked[0].text);
      expect(new Set(texts).size).toBe(texts.length);
      expect(texts.length === 1 || texts.join("\n- ").length <= 500).toBe(true);
    }),
    { seed: 7 },
  );
});
