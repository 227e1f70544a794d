import { afterAll, describe, expect, test } from "vitest";
import { DEFAULT_MODELS } from "./defaults.ts";
import { createLocalModels } from "./local-models.ts";
import { runWithModels } from "./testing/child.ts";
import { PUBLISHED_MODELS } from "./testing/published-models.ts";

const { embedder, multilingualEmbedder, reranker, reader } = DEFAULT_MODELS;
const models = createLocalModels(PUBLISHED_MODELS);
const question = "Who leads the Lisbon office?";
const fact = "The Lisbon office is led by Marta Reis. ";
const filler = "Backups run every night and are kept for ninety days. ";
const awkward = ["", " \n", "\ud800", "half \udc00 an emoji", "\0", "[SEP] </s> <mask>"];

const cosine = (a, b) => a.reduce((sum, value, at) => sum + value * b[at], 0);

async function answerIn(passage, asked = question) {
  const [{ spans, noAnswer }] = await models.read(reader, asked, [passage]);
  const [best] = spans.toSorted((a, b) => b.score - a.score);
  return best.score > noAnswer ? passage.slice(best.start, best.end) : undefined;
}

afterAll(() => models.close());

describe("embedding", () => {
  test("a vector does not depend on the texts around it", async () => {
    const texts = Array.from({ length: 40 }, (_, index) => `${filler.repeat(index % 5)}Note ${index}`);
    const together = await models.embed(embedder, texts, "indexing");
    const alone = await Promise.all(texts.map((text) => models.embed(embedder, [text], "question")));
    expect(together).toEqual(alone.flat());
  });

  test("the end of a long text counts", async () => {
    const start = filler.repeat(50);
    const [asked, without, withFact] = await models.embed(
      embedder,
      [question, start, start + fact.repeat(25)],
      "question",
    );
    expect(cosine(asked, withFact)).toBeGreaterThan(cosine(asked, without) + 0.15);
  });

  test("a question overtakes indexing that is already queued", async () => {
    let indexed = 0;
    const indexing = Array.from({ length: 200 }, () =>
      models.embed(embedder, [filler.repeat(20)], "indexing").then(() => indexed++),
    );
    await indexing[0];
    await models.embed(embedder, [question], "question");
    const indexedBeforeQuestion = indexed;
    await Promise.all(indexing);
    expect(indexedBeforeQuestion).toBeLessThan(100);
  });
});

describe("reading", () => {
  test("offsets are UTF-16 units", async () => {
    expect(await answerIn(`🎉👩‍👩‍👧 News \ud800 𝒜: ${fact}`)).toBe("Marta Reis");
  });

  test.each([0, 30, 100])("finds an answer after %i of 100 other sentences", async (before) => {
    expect(await answerIn(filler.repeat(before) + fact + filler.repeat(100 - before))).toBe("Marta Reis");
  });

  test("prefers no answer where there is none", async () => {
    expect(await answerIn(filler)).toBeUndefined();
  });
});

describe("unusual input", () => {
  test("empty and ill-formed text gives finite results", async () => {
    for (const model of [embedder, multilingualEmbedder]) {
      for (const vector of await models.embed(model, awkward, "question"))
        expect(cosine(vector, vector)).toBeCloseTo(1);
    }
    expect((await models.rerank(reranker, "", awkward)).filter(Number.isFinite)).toHaveLength(awkward.length);
    const readings = await models.read(reader, "\ud800", awkward);
    expect(readings.filter(({ noAnswer }) => Number.isFinite(noAnswer))).toHaveLength(awkward.length);
    expect(readings[1].spans).toEqual([]);
  });

  test("no texts give no results", async () => {
    expect(await models.embed(embedder, [], "indexing")).toEqual([]);
    expect(await models.rerank(reranker, question, [])).toEqual([]);
    expect(await models.read(reader, question, [])).toEqual([]);
  });

  test("a very long question or passage is truncated", async () => {
    const long = `${question} `.repeat(5000);
    const [relevant, other] = await models.rerank(reranker, long, [fact.repeat(5000), filler.repeat(5000)]);
    expect(relevant).toBeGreaterThan(other);
    const [{ spans }] = await models.read(reader, long, [fact]);
    expect(spans.map(({ start }) => start)).toContain(fact.indexOf("Marta"));
  });

  test("a model with the wrong head is refused", async () => {
    await expect(models.rerank(embedder, question, [fact])).rejects.toThrow("it is a sentence embedder");
    await expect(models.embed(reader, [fact], "question")).rejects.toThrow("Choose a sentence embedder");
  });
});

describe("the process", () => {
  const embed = (count) => `models.embed("${embedder}", Array(${count}).fill("${filler.repeat(20)}"), "indexing")`;
  const clean = { code: 0, stderr: "" };

  test("ends when idle, without loading onnxruntime on the main thread", async () => {
    const script = `await ${embed(2)};
      const { cache } = (await import("node:module")).createRequire(import.meta.url);
      console.log(Object.keys(cache).some((path) => path.includes("onnxruntime")));`;
    expect(await runWithModels(PUBLISHED_MODELS, script).ended).toEqual({ ...clean, stdout: "false\n" });
  });

  test("can exit during inference", async () => {
    const script = `const first = ${embed(8)}; ${embed(1000)}; await first; process.exit(0);`;
    expect(await runWithModels(PUBLISHED_MODELS, script).ended).toMatchObject(clean);
  });

  test("can close during inference, which rejects what is unfinished", async () => {
    const script = `const first = ${embed(8)};
      ${embed(1000)}.catch((error) => console.log(error.name));
      await first; await models.close();
      await ${embed(1)}.catch((error) => console.log(error.name));`;
    const stdout = "ModelsClosedError\n".repeat(2);
    expect(await runWithModels(PUBLISHED_MODELS, script).ended).toEqual({ ...clean, stdout });
  });
});
