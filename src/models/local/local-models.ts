import { join } from "node:path";
import { entryPoint } from "../../config/entry-point.ts";
import { messageOf } from "../../errors.ts";
import { ModelCache } from "./cache/model-cache.ts";
import { ModelsClosedError } from "./errors.ts";
import { BUILT_FILES, type BuiltModel, type Head } from "./graph/manifest.ts";
import { Lanes } from "./runtime/lanes.ts";
import { readingOf, unitMean } from "./runtime/outputs.ts";
import { embeddingWindows, readingWindows, type Sequence, truncatedPair } from "./runtime/sequences.ts";
import { taggedSpans } from "./runtime/tagged-spans.ts";
import { Thread } from "./runtime/thread.ts";
import type { Tokens } from "./runtime/tokenizer.ts";
import type { TokenizeRequest } from "./runtime/tokenizer-worker.ts";
import type { LocalModels, LocalModelsOptions, Priority } from "./types.ts";

/** Texts tokenised at once: few enough that a question is not held up behind them. */
const SLICE = 16;
/** Text that will be truncated is cut here first, well past any window, rather than tokenised whole. */
const MAX_TRUNCATED_CHARACTERS = 20_000;

const KINDS: Record<Head, string> = {
  embedding: "a sentence embedder",
  classification: "a cross-encoder",
  "question-answering": "a question-answering model",
  "token-classification": "a token classifier",
};

export function createLocalModels(options: LocalModelsOptions): LocalModels {
  const cache = new ModelCache(options);
  const tokenizer = new Thread<TokenizeRequest, Tokens[]>(entryPoint("runtime/tokenizer-worker", import.meta.url));
  const lanes = new Lanes();

  async function modelFor(job: string, name: string, head: Head): Promise<BuiltModel> {
    const model = await cache.get(name);
    if (model.head !== head)
      throw new Error(`Cannot ${job} with ${name}: it is ${KINDS[model.head]}. Choose ${KINDS[head]}.`);
    return model;
  }

  function tokenize(model: BuiltModel, texts: string[], withOffsets = false): Promise<Tokens[]> {
    const tokenizerPath = join(model.folder, BUILT_FILES.tokenizer);
    return tokenizer.call({ tokenizerPath, texts, withOffsets }).catch((error) => explain(error, model));
  }

  /** Runs every text's windows, and returns their outputs grouped as they came. */
  async function run(model: BuiltModel, texts: Sequence[][], priority: Priority): Promise<Float32Array[][]> {
    const graphPath = join(model.folder, BUILT_FILES.graph);
    const outputs = await lanes.run(graphPath, texts.flat(), priority).catch((error) => explain(error, model));
    return texts.map((windows) => outputs.splice(0, windows.length));
  }

  return {
    prepare: async (name) => (await cache.get(name)).weightsHash,
    isCached: (name) => cache.has(name),
    status: () => cache.status(),

    async embed(name, texts, priority) {
      const model = await modelFor("embed", name, "embedding");
      // Slices are tokenised in turn, and each goes to the lanes as soon as it is ready.
      const slices: Promise<Float32Array[]>[] = [];
      let tokenized: Promise<Tokens[]> = Promise.resolve([]);
      for (let start = 0; start < texts.length; start += SLICE) {
        const slice = texts.slice(start, start + SLICE);
        tokenized = tokenized.then(() => tokenize(model, slice));
        slices.push(
          tokenized.then(async (tokens) => {
            const windows = tokens.map(({ ids }) => embeddingWindows(ids, model));
            return (await run(model, windows, priority)).map(unitMean);
          }),
        );
      }
      return (await Promise.all(slices)).flat();
    },

    async rerank(name, question, passages) {
      const model = await modelFor("rerank", name, "classification");
      if (model.labels !== 1)
        throw new Error(`Cannot rerank with ${name}: it has ${model.labels} labels. Choose a cross-encoder with one.`);
      const [asked, ...tokens] = await tokenize(model, [question, ...passages].map(shorten));
      const pairs = asked ? tokens.map(({ ids }) => [truncatedPair(asked.ids, ids, model)]) : [];
      return (await run(model, pairs, "question")).flat().flatMap((logits) => [...logits]);
    },

    async read(name, question, passages) {
      const model = await modelFor("read", name, "question-answering");
      const [asked, ...tokens] = await tokenize(model, [shorten(question), ...passages], true);
      const windows = asked ? tokens.map(({ ids }) => readingWindows(asked.ids, ids, model)) : [];
      const outputs = await run(model, windows, "question");
      return tokens.map(({ offsets }, index) => readingOf(windows[index] ?? [], outputs[index] ?? [], offsets));
    },

    async entail(name, inferences) {
      const model = await modelFor("check claims", name, "classification");
      const tags = model.tags?.map((tag) => tag.toLowerCase()) ?? [];
      if (!tags.includes("entailment"))
        throw new Error(`Cannot check claims with ${name}: it has no entailment label.`);
      const tokens = await tokenize(model, inferences.flatMap((one) => [one.premise, one.hypothesis]).map(shorten));
      const idsAt = (at: number) => tokens[at]?.ids ?? new Int32Array();
      const pairs = inferences.map((_, at) => [truncatedPair(idsAt(2 * at), idsAt(2 * at + 1), model)]);
      return (await run(model, pairs, "question")).flat().map((logits) => {
        const logitOf = (tag: string) => logits[tags.indexOf(tag)] ?? 0;
        return {
          entailment: logitOf("entailment"),
          neutral: logitOf("neutral"),
          contradiction: logitOf("contradiction"),
        };
      });
    },

    async tag(name, texts, priority) {
      const model = await modelFor("find names", name, "token-classification");
      const { tags = [], template } = model;
      const tokens = await tokenize(model, texts, true);
      const windows = tokens.map(({ ids }) => embeddingWindows(ids, model));
      const outputs = await run(model, windows, priority);
      const ofText = (logits: Float32Array) => [
        ...logits.subarray(
          template.opening.length * tags.length,
          logits.length - template.closing.length * tags.length,
        ),
      ];
      return tokens.map(({ offsets }, at) =>
        taggedSpans(texts[at] ?? "", outputs[at]?.flatMap(ofText) ?? [], offsets, tags),
      );
    },

    async close() {
      await Promise.all([cache.close(), tokenizer.close(), lanes.close()]);
    },
  };
}

function shorten(text: string): string {
  return text.slice(0, MAX_TRUNCATED_CHARACTERS);
}

function explain(cause: unknown, { folder }: BuiltModel): never {
  if (cause instanceof ModelsClosedError) throw cause;
  const remedy = `If this persists, delete ${folder} and restart, which builds the model again.`;
  throw new Error(`Running a local model failed: ${messageOf(cause)} ${remedy}`, { cause });
}
