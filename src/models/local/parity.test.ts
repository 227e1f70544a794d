import { afterAll, describe, expect, test } from "vitest";
import { createLocalModels } from "./local-models.ts";
import { PUBLISHED_MODELS } from "./testing/published-models.ts";
import reference from "./testing/reference-outputs.json" with { type: "json" };

const models = createLocalModels(PUBLISHED_MODELS);
const { question, passages } = reference;

afterAll(() => models.close());

describe("int8 graphs agree with PyTorch in float", () => {
  test.each(reference.embedders)("$model", async ({ model, texts, vectors }) => {
    const ours = await models.embed(model, texts, "indexing");
    for (const [index, expected] of vectors.entries()) {
      const cosine = ours[index].reduce((sum, value, at) => sum + value * expected[at], 0);
      expect(cosine).toBeGreaterThan(0.985);
      expect(Math.hypot(...ours[index])).toBeCloseTo(1, 5);
    }
  });

  test.each(reference.rerankers)("$model", async ({ model, logits }) => {
    const ours = await models.rerank(model, question, passages);
    for (const [index, expected] of logits.entries()) expect(Math.abs(ours[index] - expected)).toBeLessThan(0.6);
  });

  test.each(reference.readers)("$model", async ({ model, readings }) => {
    const ours = await models.read(model, question, passages);
    for (const [index, expected] of readings.entries()) {
      const { noAnswer, spans } = ours[index];
      const [best] = spans.toSorted((a, b) => b.score - a.score);
      expect(Math.abs(noAnswer - expected.noAnswer)).toBeLessThan(2);
      expect(Math.abs(best.score - expected.score)).toBeLessThan(1);
      if (expected.score > expected.noAnswer) expect(passages[index].slice(best.start, best.end)).toBe(expected.answer);
    }
  });
});
