import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { folderWith, HANDBOOK, newApp, newReader, writeFiles } from "../../test/fixtures.ts";
import { mockProvider, numberOf, using } from "../../test/mock-provider.ts";
import { OPERATOR } from "../access/reader.ts";
import { ingestPaths } from "../app/ingest-paths.ts";
import { getVersion } from "../sources/read-sources.ts";
import { writtenSentences } from "./sentence-stream.ts";

const QUESTION = "How long is parental leave?";
const SOURCE_SENTENCE = "Employees get 18 weeks of paid parental leave.";
const faithful = (prompt) => `Paid parental leave lasts 18 weeks [${numberOf(prompt, "18 weeks")}].`;

async function setUp(variablesFor = (provider) => using(provider, "TRACEPILOT_MODEL")) {
  const provider = await mockProvider();
  provider.reply = faithful;
  const app = await newApp(variablesFor(provider));
  const folder = folderWith(HANDBOOK);
  await ingestPaths(app, [folder]);
  const ask = async (reader = OPERATOR, more = {}) =>
    (await app.answer(reader, { graph: "default", question: QUESTION, ...more })).reply;
  return { provider, app, folder, ask };
}

test.each([
  ["openai", "/v1/chat/completions"],
  ["anthropic", "/v1/messages"],
  ["groq", "/v1/chat/completions"],
  ["openrouter", "/v1/chat/completions"],
  ["ollama", "/v1/chat/completions"],
])("%s writes an answer that cites an exact range of an exact version", async (name, path) => {
  const prefix = name.toUpperCase();
  const { provider, app, ask } = await setUp(({ url }) => ({
    TRACEPILOT_MODEL: `${name}:some-model`,
    [`${prefix}_BASE_URL`]: url,
    [`${prefix}_API_KEY`]: "key-for-tests",
  }));
  const reply = await ask();
  expect(reply).toMatchObject({
    answer: "Paid parental leave lasts 18 weeks.",
    model: `${name}:some-model`,
    trust: "grounded",
    degraded: [],
  });
  const [{ sourceId, sourceVersionId, charStart, charEnd, quote }] = reply.citations;
  const { version } = await getVersion(app.store.db, OPERATOR, sourceId, sourceVersionId);
  expect([quote, version.text.slice(charStart, charEnd)]).toEqual([SOURCE_SENTENCE, SOURCE_SENTENCE]);
  expect(provider.requests).toMatchObject([{ path, body: { model: "some-model", stream: true } }]);
  expect(provider.requests[0].body).not.toHaveProperty("temperature");
  expect(JSON.stringify(provider.requests[0].headers)).toContain("key-for-tests");
});

test("invented, wrong and missing citations are repaired, and a sentence with no source is withheld", async () => {
  const { provider, ask } = await setUp();
  provider.reply = (prompt) =>
    `Paid parental leave lasts 18 weeks [41]. Tell your manager a month ahead [${numberOf(prompt, "Harbour")}]. ` +
    "Everyone also receives a free pony [1]. Contractors get no paid leave.";
  const streamed = [];
  const reply = await ask(OPERATOR, { onEvent: (event) => event.type === "claim" && streamed.push(event.claim) });
  expect(reply.claims.map((claim) => claim.citations.map((at) => reply.citations[at].quote))).toEqual([
    [SOURCE_SENTENCE],
    ["Tell your manager a month ahead."],
    ["Contractors get no paid parental leave."],
  ]);
  expect(reply).toMatchObject({ trust: "warning", repairs: { repaired: 3, dropped: 1 } });
  expect(streamed).toEqual(reply.claims.map((claim) => claim.claim));
});

test("a figure that the source does not give is withheld", async () => {
  const { provider, ask } = await setUp();
  provider.reply = (prompt) => faithful(prompt).replace("18", "26");
  const reply = await ask();
  expect(reply.answer).toContain(SOURCE_SENTENCE);
  expect(reply).toMatchObject({ model: null, degraded: [{ stage: "generation" }] });
});

test("number words are figures, but not one as a pronoun", async () => {
  const { provider, ask } = await setUp();
  const kept = [
    "Paid parental leave lasts eighteen weeks.",
    "One gets 18 weeks of paid parental leave.",
    "Tell your manager one month ahead.",
    "The on-call engineer must acknowledge a page within 5 minutes.",
  ];
  const withheld = ["twelve weeks", "twenty-eight weeks", "one week", "eighteen hundred weeks"];
  provider.reply = () =>
    [...kept, ...withheld.map((time) => `Employees get ${time} of paid parental leave.`)].join(" ");
  expect(await ask()).toMatchObject({ answer: kept.join(" "), repairs: { dropped: withheld.length } });
});

test("a lone figure is cited only where the model says that it stands", async () => {
  const { provider, ask } = await setUp();
  provider.reply = () => "18";
  expect(await ask()).toMatchObject({ model: null, degraded: [{ stage: "generation" }] });
  provider.reply = (prompt) => `18 [${numberOf(prompt, SOURCE_SENTENCE)}]`;
  expect(await ask()).toMatchObject({ answer: "18", citations: [{ quote: SOURCE_SENTENCE }] });
});

test("a bare verdict shares the evidence beside it, and is given none from nothing", async () => {
  const { provider, ask } = await setUp();
  provider.reply = () => "Yes. Employees get paid parental leave.";
  expect(await ask()).toMatchObject({
    trust: "review",
    claims: [{ claim: "Yes.", citations: [0] }, { citations: [0] }],
    citations: [{ quote: SOURCE_SENTENCE }],
  });
  for (const text of ["Yes.", "Yes. Everyone receives a free pony."]) {
    provider.reply = () => text;
    const reply = await ask(OPERATOR, { question: "Is parental leave paid?" });
    expect(reply).toMatchObject({ model: null, degraded: [{ stage: "generation" }] });
  }
});

test("only a sentence in another language than its passage goes unchecked, and with a warning", async () => {
  const { provider, app, ask } = await setUp();
  const text = "Der Anspruch auf Urlaub beträgt 30 Tage im Jahr und wird mit der Teamleitung abgestimmt.";
  await ingestPaths(app, [folderWith({ "urlaub.md": text })]);
  const answerWith = (sentence) => {
    provider.reply = (prompt) => `${sentence} [${numberOf(prompt, "Teamleitung")}].`;
    return ask(OPERATOR, { question: "Urlaub Anspruch?" });
  };
  expect(await answerWith("Jeder bekommt außerdem ein Pferd und einen Dienstwagen von der Firma")).toMatchObject({
    model: null,
  });
  expect(await answerWith("You have 30 days of holiday in the year")).toMatchObject({
    trust: "warning",
    citations: [{ quote: text }],
  });
});

test("the model may find that the passages do not answer", async () => {
  const { provider, ask } = await setUp();
  provider.reply = () => "NO_ANSWER";
  expect(await ask()).toMatchObject({
    abstained: true,
    trust: null,
    citations: [],
    nearest: { 0: { externalId: "leave.md" } },
  });
});

test("whenever the provider fails, the user gets the quoted answer and the reason, but never the key", async () => {
  const { provider, ask } = await setUp();
  const started = "Paid parental leave lasts 18 weeks [1]. And then";
  for (const [plan, reason] of [
    [{ status: 401 }, "refused the API key"],
    [{ status: 500 }, "HTTP 500"],
    [{ text: started, ending: "drop" }, "failed"],
    [{ text: started, ending: "error" }, "overloaded"],
    [{ text: started, ending: "close" }, "failed"],
    ["Bananas are yellow.", "nothing that the sources support"],
  ]) {
    provider.reply = () => plan;
    const reply = await ask();
    expect(reply.answer).toContain(SOURCE_SENTENCE);
    expect(reply).toMatchObject({
      model: null,
      degraded: [{ stage: "generation", reason: expect.stringContaining(reason) }],
    });
    expect(JSON.stringify(reply)).not.toContain("key-for-tests");
  }
});

test("a provider that stalls is given up on", async () => {
  const { provider, ask } = await setUp((mock) => ({
    ...using(mock, "TRACEPILOT_MODEL"),
    TRACEPILOT_MODEL_TIMEOUT: "0.3",
  }));
  provider.reply = () => ({ text: "Paid", ending: "hang" });
  expect((await ask()).degraded[0].reason).toContain("no reply within 0.3 seconds");
});

test("the cache serves a repeat, but crosses no readers and outlives no evidence", async () => {
  const { provider, app, folder, ask } = await setUp();
  await ingestPaths(app, [folderWith({ "plans.md": "Parental leave will be cut in secret." })], {
    readers: ["ana@example.com"],
  });
  const [ana, ben] = [await newReader(app, "ana@example.com"), await newReader(app, "ben@example.com")];
  const prompts = () => provider.requests.map((request) => JSON.stringify(request.body));
  const [first, second] = [await ask(ana), await ask(ana)];
  expect(second).toEqual({
    ...first,
    id: expect.not.stringContaining(first.id),
    traceId: expect.not.stringContaining(first.traceId),
  });
  await ask(ben);
  expect(prompts()).toEqual([expect.stringContaining("in secret"), expect.not.stringContaining("in secret")]);

  writeFiles(folder, { "leave.md": HANDBOOK["leave.md"].replace("18 weeks", "20 weeks") });
  await ingestPaths(app, [folder]);
  provider.reply = () => "Paid parental leave lasts 20 weeks.";
  expect((await ask(ana)).answer).toContain("20 weeks");
});

describe("a model's stream", () => {
  const sentences = (pieces) => Array.fromAsync(writtenSentences(ReadableStream.from(pieces)));
  const text =
    "<think>Hm. Let me see.</think>It costs **$2.50** [1][2]. Ask Dr. Lee. [3, 4] Use items[0].\n1. Pay【5】\n- 年假十五天。[6]要申请。\n[7]";

  test("is cut into sentences with their markers", async () => {
    expect((await sentences([text])).map(Object.values)).toEqual([
      ["It costs $2.50.", [1, 2], "paragraph"],
      ["Ask Dr. Lee.", [3, 4], "continues"],
      ["Use items[0].", [], "continues"],
      ["Pay", [5], "item"],
      ["年假十五天。", [6], "item"],
      ["要申请。", [7], "continues"],
    ]);
  });

  test("gives the same sentences wherever it is split", async () => {
    const whole = await sentences([text]);
    await fc.assert(
      fc.asyncProperty(fc.uniqueArray(fc.nat(text.length), { maxLength: 60, size: "max" }), async (cuts) => {
        const bounds = [0, ...cuts.sort((a, b) => a - b)];
        expect(await sentences(bounds.map((start, at) => text.slice(start, bounds[at + 1])))).toEqual(whole);
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});
