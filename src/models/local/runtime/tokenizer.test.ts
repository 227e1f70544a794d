import { join } from "node:path";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { ModelCache } from "../cache/model-cache.ts";
import { PUBLISHED_MODELS } from "../testing/published-models.ts";
import { loadTokenizer } from "./tokenizer.ts";

const words = fc.constantFrom(
  "unbelievably ",
  "Reisekosten",
  "新员工",
  "ноутбук",
  "مكتب",
  "Ｈｉ",
  "2019",
  "🎉",
  " ",
  "\n",
);
const texts = fc.array(fc.oneof(words, fc.string({ unit: "grapheme" }), fc.string({ unit: "binary" })));

test.each(["sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2", "mixedbread-ai/mxbai-rerank-xsmall-v1"])(
  "the compact Unigram tokenizer matches the library's for %s",
  async (model) => {
    const path = join((await new ModelCache(PUBLISHED_MODELS).get(model)).folder, "tokenizer.json");
    const [compact, library] = [loadTokenizer(path, false), loadTokenizer(path, true)];
    await fc.assert(
      fc.asyncProperty(texts, async (parts) => {
        const text = parts.join("");
        expect((await compact(text)).ids).toEqual((await library(text)).ids);
      }),
      { numRuns: 500, seed: 1 },
    );
  },
);
