import { expect, test } from "vitest";
import { folderWith, newApp } from "../../test/fixtures.ts";
import { OPERATOR } from "../access/reader.ts";
import { ingestPaths } from "../app/ingest-paths.ts";
import { breadthOf, partsOf } from "./question-breadth.ts";

const STEPS = ["Bolt the doors", "Bank the stove", "Drain the pipes", "Shutter the windows", "Sign the log", "Lock up"];

test("a list, an overview and a question in two parts are answered in full", async () => {
  const app = await newApp();
  const files = {
    "hut.md": `# Closing the hut\n\nOwner: Ana Ruiz\n\n## Steps\n\n${STEPS.map((step) => `- ${step}.`).join("\n")}`,
    "ferry.md": "# Ferry\n\nThe Skarv ferry is run by Nordlys Lines. A ticket costs 12 euros.",
    "news.md": "# News\n\nThe Skarv ferry is run by Nordlys.",
    "rumour.md": "# Rumour\n\nNordlys is run by the Skarv ferry.",
  };
  await ingestPaths(app, [folderWith(files)]);
  const ask = async (question) => (await app.answer(OPERATOR, { graph: app.graph, question })).reply;
  const citedBy = ({ citations }) => [...new Set(citations.map(({ externalId }) => externalId))];

  const list = await ask("What are the steps for closing the hut?");
  expect(list.claims.map(({ claim }) => claim)).toEqual(STEPS.map((step) => `${step}.`));
  expect(list.trust).toBe("review");
  expect((await ask("What are the steps for claiming a pension?")).answer).not.toContain(STEPS.join(".\n- "));

  const overview = await ask("Tell me about the Skarv ferry");
  expect(citedBy(overview)).toEqual(expect.arrayContaining(["ferry.md", "news.md"]));
  expect(citedBy(overview)).not.toContain("hut.md");

  const both = await ask("Who runs the Skarv ferry, and how much is a ticket?");
  expect(both.answer).toContain("Nordlys");
  expect(both.answer).toContain("12 euros");
  expect((await ask("How much is a ferry ticket, and which dog breeds may board?")).trust).not.toBe("grounded");
});

test.each([
  ["Who owns it, and when is it due?", ["Who owns it?", "when is it due?"]],
  ["When and where is the party?", []],
  ["Who leads research and development?", []],
  ["I lost my badge and who knows where it is", []],
])("the parts of: %s", (question, parts) => {
  expect(partsOf(question)).toEqual(parts);
});

test.each([
  ["What's on the agenda?", "list"],
  ["Which tools do I need for a repair?", "list"],
  ["Give me a short summary of the merger", "overview"],
  ["Who wrote the summary of the merger?", undefined],
  ["What is the hotel limit?", undefined],
  ["When do I need a visa?", undefined],
])("the breadth of: %s", (question, wants) => {
  expect(breadthOf(question)?.wants).toBe(wants);
});
