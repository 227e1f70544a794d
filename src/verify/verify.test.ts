import * as fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { readSettings } from "../config/settings.ts";
import { createModels } from "../models/models.ts";
import { verify } from "./verify.ts";

const { TRACEPILOT_MODELS_DIR, HF_ENDPOINT } = process.env;
const models = createModels(readSettings({ TRACEPILOT_MODELS_DIR, HF_ENDPOINT }), { waitForDownloads: true });
afterAll(() => models.local.close());

const PLAN = `# Harbour project

The budget is 2,500,000 dollars. The launch is on Nov 15, 2024. The security review ends on Nov 11.
Ana Silva leads the project, and Ben Okoro approves its invoices. We have 2,940 customers in the pilot.

## Rules

Contractors may not deploy to production. Employees get 18 weeks of paid parental leave.

| Plan | Price |
| ---- | ----- |
| Team | $12   |
| Pro  | $30   |`;

const CAFE = JSON.stringify({
  name: "Café Lisboa",
  city: "Oakland",
  state: "CA",
  hours: { Monday: "8:0-17:0", Tuesday: "8:0-17:0", Wednesday: "8:0-20:0" },
  features: { OutdoorSeating: false, WiFi: null, TakeOut: true },
  notes: 'It opened in 2019.\nIts "custard tarts" are baked daily.',
});

const claimOf = async (answer, source) => (await verify(models, { answer, sources: [source] })).claims[0];

describe("against prose", () => {
  test.each([
    "The project has a budget of $2.5M.",
    "It launches on 15 November 2024.",
    "The project is led by Ana Silva.",
    "The pilot has about 3,000 customers.",
    "Contractors aren't allowed to deploy to production.",
    "Paid parental leave for employees lasts eighteen weeks [2].",
    "According to the passage, the Pro plan costs $30.",
  ])("entailed: %s", async (answer) => {
    expect(await claimOf(answer, PLAN)).toMatchObject({ label: "entailed" });
  });

  test.each([
    ["The budget is $3.5M.", '"$3.5M" where the source says "2,500,000 dollars"'],
    ["The launch is on Nov 11.", '"Nov 11" where the source says "Nov 15, 2024"'],
    ["Employees get 18 days of paid parental leave.", '"18 days" where the source says "18 weeks"'],
    ["The Pro plan has a price of $12.", '"$12" where the source says "$30"'],
    ["Ana Costa leads the project.", '"Ana Costa" where the source says "Ana Silva"'],
    ["Contractors may deploy to production.", "denies"],
    ["Employees do not get paid parental leave.", '"not get paid parental leave", and the source says the opposite'],
  ])("contradicted: %s", async (answer, reason) => {
    expect(await claimOf(answer, PLAN)).toMatchObject({
      label: "contradicted",
      reason: expect.stringContaining(reason),
    });
  });

  test.each([
    "Ben Okoro leads the project.",
    "Everyone receives a free bicycle.",
    "Employees get 18 weeks of paid parental leave and a company car.",
    "The project is funded by Siemens.",
    "Die Mitarbeiter bekommen auch einen Dienstwagen von der Firma.",
  ])("not entailed: %s", async (answer) => {
    expect(["unsupported", "contradicted"]).toContain((await claimOf(answer, PLAN)).label);
  });
});

test.each([
  ["Café Lisboa is in Oakland, California.", "entailed"],
  ["It offers takeout, but has no outdoor seating.", "entailed"],
  ["It is open from 8 am to 5 pm on Monday and Tuesday.", "entailed"],
  ["It has outdoor seating.", "contradicted"],
  ["It is open Monday to Wednesday from 8 am to 5 pm.", "contradicted"],
  ["It has no Wi-Fi.", "unsupported"],
])("against JSON, %s is %s", async (answer, label) => {
  expect(await claimOf(answer, CAFE)).toMatchObject({ label });
});

const STAFF = `\uFEFF${JSON.stringify({
  status: "cancelled",
  users: [
    { role: "admin", name: "Ana Silva", age: 31, active: true },
    { role: "viewer", name: "Ben Okoro", age: 45, active: false },
  ],
})}`;

test.each([
  ["Ana Silva is an admin.", "entailed"],
  ["Ana Silva is active.", "entailed"],
  ["Ben Okoro is 45, and is not an admin.", "entailed"],
  ["Ben Okoro is an admin.", "contradicted"],
  ["Ana Silva is 45.", "contradicted"],
  ["Ben Okoro is active.", "contradicted"],
  ["Ana Silva isn't an admin.", "contradicted"],
  ["The status is not cancelled.", "contradicted"],
])("against a list of records, %s is %s", async (answer, label) => {
  expect(await claimOf(answer, STAFF)).toMatchObject({ label });
});

test.each([
  ["The Pro plan has SSO.", "entailed"],
  ["The Team plan has no SSO.", "entailed"],
  ["The Team plan has SSO.", "contradicted"],
])("against a table of yes and no, %s is %s", async (answer, label) => {
  expect(await claimOf(answer, "| Plan | SSO |\n|---|---|\n| Team | No |\n| Pro | Yes |")).toMatchObject({ label });
});

test("a sentence too long for the model is checked in pieces, to its end", async () => {
  const answer = `${"the pilot has customers and ".repeat(32)}everyone receives a free bicycle`;
  const { claims } = await verify(models, { answer, sources: [PLAN] });
  expect(claims).toHaveLength(3);
  expect(claims[2]).toMatchObject({ claim: expect.stringMatching(/bicycle$/), label: "unsupported" });
});

test.each([
  ["Report it with the Dropbox tool.", "Report it with the Cofense tool. Note: DO NOT reply."],
  ["The Treasury Lab takes short jobs.", "The Writing Lab takes short jobs. Use TLS."],
  [
    "The review takes nine business days, and payment five.",
    "Review and payment take 5 business days. The lift has 9 stops.",
  ],
])("a name or figure that the source has only by chance does not pass: %s", async (answer, source) => {
  expect(["unsupported", "contradicted"]).toContain((await claimOf(answer, source)).label);
});

test("another language is checked by its words, figures and negations", async () => {
  const source = "Alle Beschäftigten haben 30 Tage Urlaub im Jahr, und der Antrag wird im Portal gestellt.";
  const labelOf = async (answer) => (await claimOf(answer, source)).label;
  expect(await labelOf("Die Beschäftigten haben im Jahr 30 Tage Urlaub.")).toBe("entailed");
  const budget = "Die Firma zahlt für den Umzug 2.500 Euro und für die Reise nichts.";
  const paid = async (amount) =>
    (await claimOf(`Für den Umzug zahlt die Firma ${amount} Euro und für die Reise nichts.`, budget)).label;
  expect([await paid("2500"), await paid("2,5")]).toEqual(["entailed", "contradicted"]);
  expect(await labelOf("Die Beschäftigten haben im Jahr 25 Tage Urlaub.")).toBe("contradicted");
  expect(await labelOf(source.replace("Portal", "Personalbüro"))).toBe("unsupported");
  expect(await labelOf("Der Antrag wird nicht im Portal gestellt.")).toBe("unsupported");
  expect((await claimOf("员工每年没有十五天年假。", "员工每年有十五天年假。要提前申请。")).label).toBe("unsupported");
});

test("small talk is no claim, but cannot carry one past the check", async () => {
  const claimsOf = async (answer) => (await verify(models, { answer, sources: [PLAN] })).claims;
  expect(await claimsOf("Sure! Here is a summary:\nThe passages do not mention dogs. I hope this helps!")).toEqual([]);
  for (const answer of [
    "Here is a summary of the $9M budget:",
    "The passages do not mention it, but the budget is $9M.",
    "Let me know if the $9M budget is enough.",
    "Flights are free:",
    "Here is why Ana Silva was dismissed:",
    "There is no information leak in the product.",
    "There is no mention of dogs, and all flights are free.",
    "The launch is in [2023].",
    "According to the Harvard data, Ana Silva leads the project.",
  ])
    expect(await claimsOf(answer)).toMatchObject([{ label: expect.not.stringMatching("entailed") }]);
});

test("a figure after a word for a source is no citation", async () => {
  const claim = await claimOf("Send the documents 14 days ahead.", "Send the documents 10 days ahead.");
  expect(claim.reason).toBe('It says "14 days" where the source says "10 days".');
});

test("with no sources nothing is entailed, and with no claims there is no trust", async () => {
  expect(await verify(models, { answer: "The budget is large.", sources: [] })).toMatchObject({
    claims: [{ label: "unsupported", evidence: [] }],
    trust: "review",
  });
  expect(await verify(models, { answer: " ", sources: [PLAN] })).toEqual({ claims: [], trust: null });
});

test("JSON that is nested too deep is refused", async () => {
  await expect(verify(models, { answer: "Deep.", sources: ["[".repeat(50_000)] })).rejects.toThrow("nested 64 deep");
});

test("claims and evidence are exact ranges, however the text is laid out", async () => {
  const piece = fc.constantFrom("It opened in 2019.", "custard tarts", "\r\n", "\n- ", " ", "😀", "1. ", "**Oakland**");
  await fc.assert(
    fc.asyncProperty(fc.string({ unit: piece, maxLength: 6 }), async (answer) => {
      const sources = [CAFE, answer];
      for (const { claim, charStart, charEnd, evidence } of (await verify(models, { answer, sources })).claims) {
        expect(answer.slice(charStart, charEnd)).toBe(claim);
        for (const one of evidence) expect(sources[one.source].slice(one.charStart, one.charEnd)).toBe(one.quote);
      }
    }),
    { seed: 6, numRuns: 40 },
  );
});
