import { expect, test } from "vitest";
import { withSecondSources } from "./second-sources.ts";

const CLAIMS = [
  { claim: "We picked Nordlys to run the island ferry.", layout: "paragraph", citations: [{ sourceId: "first" }] },
  { claim: "It costs 12 euros a trip.", layout: "continues", citations: [{ sourceId: "first" }] },
];

test.each([
  ["Nordlys runs the ferry, at 12 euros a trip.", true],
  ["Nordlys runs the ferry, at 15 euros a trip.", false],
  ["Nordlys does not run the island ferry.", false],
  ["The island ferry runs Nordlys.", false],
  ["Nordlys runs the island ferry and the bus.", false],
  ["The island ferry.", false],
])("%s is cited too: %s", (text, isCited) => {
  const units = [{ kind: "paragraph", start: 0, end: text.length }];
  const chunk = { id: 2, sourceId: "second", text, units, headingPath: [], charStart: 0, language: "en" };
  const claims = withSecondSources(CLAIMS, { hits: [{ chunk, text: 1 }], words: [] });
  expect(claims.map(({ citations }) => citations.at(-1).sourceId)).toEqual(["first", isCited ? "second" : "first"]);
});
