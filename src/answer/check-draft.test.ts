import { expect, test } from "vitest";
import { folderWith, HANDBOOK, newApp } from "../../test/fixtures.ts";
import { mockProvider, using } from "../../test/mock-provider.ts";
import { OPERATOR } from "../access/reader.ts";
import { ingestPaths } from "../app/ingest-paths.ts";

async function setUp() {
  const provider = await mockProvider();
  const app = await newApp(using(provider, "TRACEPILOT_MODEL"));
  await ingestPaths(app, [folderWith(HANDBOOK)]);
  const ask = async (question, text, more) => {
    provider.reply = () => text;
    return (await app.answer(OPERATOR, { graph: app.graph, question, isTrial: true, ...more })).reply;
  };
  return { app, ask };
}

test("a written answer is grounded only when every claim holds and it answers the question", async () => {
  const { ask } = await setUp();
  const question = "How many weeks of parental leave do employees get?";
  const events = [];
  const sound = await ask(question, "Paid parental leave lasts 18 weeks.", {
    onEvent: (one) => events.push(one.stage ?? one.type),
  });
  expect(sound).toMatchObject({ trust: "grounded", doubts: [], claims: [{ label: "entailed" }] });
  expect(events).toEqual(["searching", "answering", "claim", "checking"]);

  const denied = await ask(question, "Paid parental leave lasts 18 weeks. Contractors get paid parental leave.");
  expect(denied).toMatchObject({ trust: "warning", claims: [{ label: "entailed" }, { label: "contradicted" }] });
  expect(denied.citations[denied.claims[1].citations[0]].quote).toBe("Contractors get no paid parental leave.");

  for (const besideThePoint of ["Tell your manager a month ahead.", "Employees get paid parental leave."])
    expect(await ask(question, besideThePoint)).toMatchObject({ trust: "review", claims: [{ label: "entailed" }] });
});

test("an answer gains no badge by running on, or by leaving out a part of the question", async () => {
  const { ask } = await setUp();
  const sound =
    "Paid parental leave lasts 18 weeks. Tell your manager a month ahead. Contractors get no paid parental leave.";
  const padded = await ask(
    "How long is parental leave?",
    `${sound} Employees get paid parental leave and a company car.`,
  );
  expect(padded.claims.map(({ label }) => label === "entailed")).toEqual([true, true, true, false]);
  const partial = await ask("How long is parental leave, and who must be told?", "Paid parental leave lasts 18 weeks.");
  expect(partial).toMatchObject({ trust: "review", claims: [{ label: "entailed" }] });
});

test("a yes or no is checked against the question", async () => {
  const { ask } = await setUp();
  const labelsOf = async (text) =>
    (await ask("Do contractors get paid parental leave?", text)).claims.map(({ label }) => label);
  expect(await labelsOf("No, contractors get no paid parental leave.")).toEqual(["entailed"]);
  expect(await labelsOf("Yes. Contractors get no paid parental leave.")).toEqual(["contradicted", "entailed"]);
  expect(await labelsOf("Yes, employees get 18 weeks of paid parental leave.")).toEqual(["contradicted"]);
});

test("without the entailment model, claims have no label and the reply says why", async () => {
  const { app, ask } = await setUp();
  app.models.entail = () => Promise.reject(new Error("It is downloading."));
  const reply = await ask("How long is parental leave?", "Paid parental leave lasts 18 weeks.");
  expect(reply).toMatchObject({ trust: "review", degraded: [{ stage: "verifier", reason: "It is downloading." }] });
  expect(reply.claims[0].label).toBeUndefined();
});
