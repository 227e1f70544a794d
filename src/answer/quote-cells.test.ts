import { expect, test } from "vitest";
import { folderWith, newApp } from "../../test/fixtures.ts";
import { OPERATOR } from "../access/reader.ts";
import { ingestPaths } from "../app/ingest-paths.ts";
import { retrieve } from "../search/retrieve.ts";
import { getVersion } from "../sources/read-sources.ts";
import { claimsOf } from "./quote-answer.ts";
import { candidatesOf } from "./quote-candidates.ts";
import { withCells } from "./quote-cells.ts";

const csv = (rows) => rows.map((row) => row.join(",")).join("\n");
const WEEKS = Array.from({ length: 60 }, (_, at) => at + 1);
const PARTS = ["Steel", "Brass", "Oak"].flatMap((finish) =>
  ["bolt", "hinge"].flatMap((part) => [11, 12, 13, 14].map((size) => `${finish} ${part} ${size}`)),
);
const FILES = {
  "budget.csv": "Item,Jan,Feb,Mar,Apr,May\nTravel,$10,$20,$30,$40,$50\nTravel insurance,$1,$2,$3,$4,$5",
  "rota.csv": "Name,Mon,Tue\nPriya Nair,Off,Early\nTom Becker,Late,Off",
  "hotels.csv": "City,Hotel limit,Hotel tax\nNew York,$260,$9\nLeeds,$110,",
  "lots.csv": "Article,Min qty\nWhiteboard,2\nEasel,6",
  "levels.csv": "Level,Meaning\nMinor,A nightly job has failed and this is not felt by any of the customers",
  "dates.csv": "Step,Day\nCustoms declaration due,3 May\nAudit of the customs declaration for exports,9 May",
  "revenue.csv": "Service,Jan,Feb\nConsulting,$700,$800",
  "fruit.csv": "商品名,単価\nりんご,120\nみかん,80",
  "utilities.csv": "Month,Water,Gas\n2026-02-01,$61,$62\n2026-03-01,$71,$72\n2026-10-03,$81,$82",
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
  const lookUp = async (question, chosenByModels) => {
    const retrieval = await retrieve(app, OPERATOR, { graph: app.graph, question, top: 3, stages: ["keywords"] });
    const chosen = candidatesOf("", retrieval).filter(({ text }) => chosenByModels && text.match(chosenByModels));
    expect(chosen.length > 0, question).toBe(chosenByModels !== undefined);
    const draft = { claims: claimsOf(chosen), trust: chosenByModels ? "grounded" : "review" };
    const { claims, trust } = withCells(draft, question, retrieval);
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
    ["Who paid for travel in March?", "review / Item: Travel; Mar: $30"],
    ["What did travel cost in March 2026?", "review / Item: Travel; Mar: $30"],
    ["What did travel cost from January to March?", "review / Item: Travel; Jan: $10; Mar: $30"],
    ["What did consulting cost in January?", "review / Service: Consulting; Jan: $700; Feb: $800"],
    ["What is the hotel limit in York?", "review / City: New York; Hotel limit: $260; Hotel tax: $9"],
    ["What is the minimum quantity for an easel?", "grounded / Article: Easel; Min qty: 6"],
    ["Who is off on Tuesday?", "review / Name: Tom Becker; Mon: Late; Tue: Off"],
    ["What did gas cost on 10 October?", "review"],
    ["みかんの単価はいくらですか？", "grounded / 商品名: みかん; 単価: 80"],
  ])
    expect(await lookUp(question), question).toBe(answer);
  expect(await lookUp("How much may we spend on travel?")).toMatch(/^review/);
  expect(await lookUp("What did gas cost in February and March?")).toMatch(/^review.*\$62.*\$72/);

  const offered = async (question) => {
    const retrieval = await retrieve(app, OPERATOR, { graph: app.graph, question, top: 3, stages: ["keywords"] });
    return candidatesOf(question, retrieval)
      .map(({ text }) => text)
      .join("\n");
  };
  expect(await offered("What is the price of the brass hinge 13?")).not.toContain("Brass hinge 12");
  // A row that shares more words with a paraphrase is not thereby the one that is meant.
  expect(await offered("What is the deadline of the customs declaration for exports?")).toContain("3 May");

  for (const [question, chosenByModels, answer] of [
    ["What is the hotel tax in Leeds?", "Leeds", /^review$/],
    ["What did gas cost in July?", "62", /^review$/],
    ["Which city has a hotel limit above $110?", "Leeds", /^review \/ City: Leeds/],
    ["What is the hotel limit in Leeds Bradford?", "Leeds", /^review \/ City: Leeds/],
    ["What is the weekly hotel limit in Leeds?", "Leeds", /^review \/ City: Leeds/],
    ["Which level is a failed job that customers don't notice?", "Minor", /^grounded \/ Level: Minor/],
    ["Which hotel limit applies in Leeds?", "City", /^grounded \/ City: Leeds; Hotel limit: \$110$/],
  ])
    expect(await lookUp(question, chosenByModels), question).toMatch(answer);

  const question = "How many visitors did Dunmore have in week 47?";
  const { reply } = await app.answer(OPERATOR, { graph: app.graph, question });
  expect(reply.answer).toBe("Shop: Dunmore; Visitors week 47: 547");
  const [{ sourceId, sourceVersionId, charStart, charEnd, quote, location }] = reply.citations;
  const { version } = await getVersion(app.store.db, OPERATOR, sourceId, sourceVersionId);
  expect(version.text.slice(charStart, charEnd)).toBe(quote);
  expect(location.row).toBe(2);
});
