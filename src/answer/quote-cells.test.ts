import { expect, test } from "vitest";
import { folderWith, newApp } from "../../test/fixtures.ts";
import { OPERATOR } from "../access/reader.ts";
import { ingestPaths } from "../app/ingest-paths.ts";
import { retrieve } from "../search/retrieve.ts";
import { getVersion } from "../sources/read-sources.ts";
import { withCells } from "./quote-cells.ts";

const csv = (rows) => rows.map((row) => row.join(",")).join("\n");
const WEEKS = Array.from({ length: 60 }, (_, at) => at + 1);
const PARTS = ["Steel", "Brass", "Oak"].flatMap((finish) =>
  ["bolt", "hinge"].flatMap((part) => [11, 12, 13, 14].map((size) => `${finish} ${part} ${size}`)),
);
const FILES = {
  "budget.csv": "Item,Jan,Feb,Mar,Apr,May\nTravel,$10,$20,$30,$40,$50\nTravel insurance,$1,$2,$3,$4,$5",
  "utilities.csv": "Month,Water,Gas\n2026-02-01,$61,$62\n2026-03-01,$71,$72",
  "parts.csv": csv([
    ["Part", "Code", "Stock", "Price"],
    ...PARTS.map((name, at) => [name, `PX-${700 + at}`, 14 - (at % 4), `$${at}.13`]),
  ]),
  "shops.csv": csv([
    ["Shop", ...WEEKS.map((week) => `Visitors week ${week}`), "Notes"],
    [
      "Dunmore",
      ...WEEKS.map((week) => 500 + week),
      `${"The shelves were found in order. ".repeat(12)}Arvo repaired the roof.`,
    ],
  ]),
};

test("a question that names a row and a column is answered with that cell", async () => {
  const app = await newApp();
  await ingestPaths(app, [folderWith(FILES)]);
  const lookUp = async (question) => {
    const retrieval = await retrieve(app, OPERATOR, { graph: app.graph, question, top: 3, stages: ["keywords"] });
    const { claims, trust } = withCells({ claims: [], trust: "review" }, question, retrieval);
    return [trust, ...claims.map(({ claim }) => claim)].join(" / ");
  };

  for (const [question, answer] of [
    ["What did travel cost in March?", "grounded / Item: Travel; Mar: $30"],
    ["What did travel insurance cost in May?", "grounded / Item: Travel insurance; May: $5"],
    ["How much did we pay for gas in March?", "grounded / Month: 2026-03-01; Water: $71; Gas: $72"],
    [
      "What is the price of the brass hinge 13?",
      "grounded / Part: Brass hinge 13; Code: PX-714; Stock: 12; Price: $14.13",
    ],
    ["Who supplies PX-703?", "review / Part: Steel bolt 14; Code: PX-703; Stock: 11; Price: $3.13"],
    ["Who repaired the roof in Dunmore?", "review / Shop: Dunmore; Notes: Arvo repaired the roof."],
    ["What did catering cost in March?", "review"],
    ["Who approved travel in March?", "review"],
  ])
    expect(await lookUp(question), question).toBe(answer);

  const question = "How many visitors did Dunmore have in week 47?";
  const { reply } = await app.answer(OPERATOR, { graph: app.graph, question });
  expect(reply.answer).toBe("Shop: Dunmore; Visitors week 47: 547");
  const [{ sourceId, sourceVersionId, charStart, charEnd, quote, location }] = reply.citations;
  const { version } = await getVersion(app.store.db, OPERATOR, sourceId, sourceVersionId);
  expect(version.text.slice(charStart, charEnd)).toBe(quote);
  expect(location.row).toBe(2);
});
