import { expect, test } from "vitest";
import { folderWith, newApp, newReader } from "../../test/fixtures.ts";
import { mockProvider, numberOf, using } from "../../test/mock-provider.ts";
import { OPERATOR } from "../access/reader.ts";
import { ingestPaths } from "../app/ingest-paths.ts";
import { conflictBetween } from "./conflict.ts";
import { statementOf } from "./statement.ts";

const QUESTION = "How many weeks of parental leave do employees get?";
const leave = (date, weeks) =>
  `---\ndate: ${date}\n---\n# Leave\n\nEmployees get ${weeks} weeks of paid parental leave. Tell your manager a month ahead.\n\nA doctor's note is needed from the fourth day of sick leave.\n`;
const CURRENT = { "hr/leave.md": leave("2025-02-01", 18) };
const ARCHIVED = { "archive/2022/leave.md": leave("2022-03-01", 12) };

async function asking(files, variables) {
  const app = await newApp(variables);
  await ingestPaths(app, [folderWith(files)]);
  const ask = async (question, reader = OPERATOR) => (await app.answer(reader, { graph: app.graph, question })).reply;
  return { app, ask };
}

const sidesOf = ({ disagreements, citations }) =>
  disagreements?.flatMap(({ sides }) => sides.map(({ says, citation }) => [says, citations[citation].externalId]));
const BOTH = [
  ["18 weeks", "hr/leave.md"],
  ["12 weeks", "archive/2022/leave.md"],
];

test("quotes both editions where they differ, the current one first, and only to those who may read both", async () => {
  const { app, ask } = await asking(CURRENT);
  await ingestPaths(app, [folderWith(ARCHIVED)], { readers: ["ana@example.com"] });

  const reply = await ask(QUESTION);
  expect(sidesOf(reply)).toEqual(BOTH);
  expect(reply.trust).toBe("review");
  expect(reply.answer).toMatch(/^Employees get 18 weeks.*\nEmployees get 12 weeks/);
  expect(reply.answer).toContain('but "12 weeks" in archive/2022/leave.md (2022-03-01, archived).');

  const agreed = await ask("From which day of sick leave is a doctor's note needed?");
  expect(agreed.disagreements).toBeUndefined();
  expect(new Set(agreed.citations.map((one) => one.externalId))).toEqual(new Set(["hr/leave.md"]));

  const past = await ask("How many weeks of parental leave did employees get in 2022?");
  expect(past.disagreements).toBeUndefined();
  expect(past.answer).toMatch(/^Employees get 12 weeks/);

  const narrow = await ask(QUESTION, await newReader(app, "bo@example.com"));
  expect(narrow.trust).toBe("grounded");
  expect(JSON.stringify(narrow)).not.toMatch(/12 weeks|archive/);
});

test("tells unrelated sources that disagree from pages that fill in one template", async () => {
  const office = (city, hour) => `# ${city}\n\n## Hours\n\nThe front desk opens at ${hour} on weekdays.\n`;
  const { ask } = await asking({
    "teams.md": "# Teams\n\nThe billing service is owned by Ana Ruiz.\n",
    "runbook.md": "# Runbook\n\nThe billing service is owned by Bo Chen.\n",
    "chicago.md": office("Chicago", "8:00"),
    "denver.md": office("Denver", "9:00"),
    "hotels.md": "# Hotels\n\n| City | Nightly hotel limit |\n|---|---|\n| Lisbon | €140 |\n",
    "nordics.md": "# Nordics\n\n| City | Nightly hotel limit |\n|---|---|\n| Oslo | €210 |\n",
  });
  expect(sidesOf(await ask("Who owns the billing service?")).sort()).toEqual([
    ["Ana Ruiz", "teams.md"],
    ["Bo Chen", "runbook.md"],
  ]);
  for (const question of ["When does the front desk open?", "What is the nightly hotel limit?"])
    expect(await ask(question)).toSatisfy((reply) => !reply.abstained && !reply.disagreements);
});

test.each([
  ["gives only the old figure", (prompt) => `Parental leave lasts 12 weeks [${numberOf(prompt, "12 weeks")}].`],
  ["declines", () => "NO_ANSWER"],
])("shows the disagreement when the model %s", async (_, write) => {
  const provider = await mockProvider();
  provider.reply = write;
  const { ask } = await asking({ ...CURRENT, ...ARCHIVED }, using(provider, "TRACEPILOT_MODEL"));
  expect(sidesOf(await ask(QUESTION))).toEqual(BOTH);
  expect(JSON.stringify(provider.requests[0].body)).toMatch(/\[1\] \(2025-02-01\).*\[\d\] \(2022-03-01, archived\)/);
});

test.each([
  ["The launch review is held on Nov 15.", "The launch review is held on November 11.", "date"],
  ["The guest password changes every Monday.", "The guest password changes every Friday.", "date"],
  ["Contractors get paid parental leave.", "Contractors do not get paid parental leave.", "negation"],
  ["Staff get twelve days of sick leave.", "Staff receive 10 days of sick leave.", "figure"],
  ["Staff get twelve days of sick leave.", "Staff receive 12 days of sick leave.", undefined],
  ["The yearly travel budget is $2.5M.", "The yearly travel budget is $2,500,000.", undefined],
  ["The launch review is held on Nov 15.", "The launch review is held on 15th November 2025.", undefined],
  ["Staff get 18 weeks of parental leave.", "Contractors get 6 weeks of parental leave.", undefined],
  ["Staff get 18 weeks of parental leave.", "Part-time staff get 9 weeks of parental leave.", undefined],
  ["The nightly hotel limit in Oslo is €210.", "The nightly hotel limit in Lisbon is €140.", undefined],
  ["Log total hours in HR Links.", "Log total hours in HRLinks.", undefined],
])("%s / %s: %s", (first, second, about) => {
  const [a, b] = [statementOf(first, "en"), statementOf(second, "en")];
  expect([conflictBetween(a, b, false)?.about, conflictBetween(b, a, false)?.about]).toEqual([about, about]);
});
