// Passages embedded a second, against transformers.js at its best: `node bench/embedding.ts [FOLDER]`.
// FOLDER holds Markdown or text files. Run `npm ci` in bench/ first.
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type FeatureExtractionPipeline, pipeline } from "@huggingface/transformers";
import { createLocalModels } from "../src/models/local/local-models.ts";
import { PUBLISHED_MODELS } from "../src/models/local/testing/published-models.ts";
import { describeMachine, medianAndRange } from "./figures.ts";

const MODEL = "sentence-transformers/all-MiniLM-L6-v2";
const PEER_MODEL = "Xenova/all-MiniLM-L6-v2";
const PASSAGES = 400;
/** Lengths vary as chunks' do, so that the peer's padding and sorting matter. The mean is about 110 tokens. */
const PASSAGE_TOKENS = [60, 85, 110, 130, 150];
const TUNING_PASSAGES = 128;
const ROUNDS = 5;
/** Lets the last contestant's threads stop spinning. */
const REST_MS = 200;

type Embed = (texts: string[]) => Promise<Float32Array[]>;

interface Batching {
  size: number;
  sorted: boolean;
}

const BATCHINGS: Batching[] = [
  { size: 1, sorted: false },
  ...[2, 4, 8, 16, 32].map((size) => ({ size, sorted: true })),
  ...[8, 32].map((size) => ({ size, sorted: false })),
];

function textFiles(folder: string | undefined): string[] {
  const find = (root: string, pattern: string): string[] =>
    globSync(pattern, { cwd: root })
      .sort()
      .map((file) => join(root, file));
  if (folder) return find(folder, "**/*.{md,txt}");
  const root = join(import.meta.dirname, "..");
  return ["*.md", "docs/**/*.md", "node_modules/*/README.md"].flatMap((pattern) => find(root, pattern));
}

/** Maps each passage to its length in tokens. */
function cutPassages(files: string[], countTokens: (text: string) => number): Map<string, number> {
  const passages = new Map<string, number>();
  let words: string[] = [];
  let tokens = 0;
  for (const file of files) {
    for (const word of readFileSync(file, "utf8").match(/\S{1,40}/g) ?? []) {
      words.push(word);
      tokens += countTokens(word);
      if (tokens < (PASSAGE_TOKENS[passages.size % PASSAGE_TOKENS.length] ?? 0)) continue;
      passages.set(words.join(" "), tokens);
      if (passages.size === PASSAGES) return passages;
      words = [];
      tokens = 0;
    }
  }
  return passages;
}

/** The peer gets each text's token count for nothing, to sort by. */
function batched(extract: FeatureExtractionPipeline, { size, sorted }: Batching, lengths: Map<string, number>): Embed {
  return async (texts) => {
    const order = [...texts.entries()];
    if (sorted) order.sort(([, a], [, b]) => (lengths.get(a) ?? 0) - (lengths.get(b) ?? 0));
    const vectors = new Array<Float32Array>(texts.length);
    for (let start = 0; start < order.length; start += size) {
      const batch = order.slice(start, start + size);
      const { data } = await extract(
        batch.map(([, text]) => text),
        { pooling: "mean", normalize: true },
      );
      const width = data.length / batch.length;
      for (const [row, [index]] of batch.entries()) {
        vectors[index] = (data as Float32Array).subarray(row * width, (row + 1) * width);
      }
    }
    return vectors;
  };
}

async function passagesPerSecond(embed: Embed, texts: string[]): Promise<number> {
  await sleep(REST_MS);
  const start = performance.now();
  await embed(texts);
  return (texts.length * 1000) / (performance.now() - start);
}

function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

function agreement(vectors: Float32Array[], others: Float32Array[]): string {
  const cosines = vectors.map((vector, row) =>
    vector.reduce((sum, value, at) => sum + value * (others[row]?.[at] ?? 0), 0),
  );
  return `mean ${mean(cosines).toFixed(4)}, lowest ${Math.min(...cosines).toFixed(4)}`;
}

const models = createLocalModels(PUBLISHED_MODELS);
const ours: Embed = (texts) => models.embed(MODEL, texts, "indexing");
const int8 = await pipeline("feature-extraction", PEER_MODEL, { dtype: "q8" });

const lengths = cutPassages(textFiles(process.argv[2]), (text) => int8.tokenizer.tokenize(text).length);
const passages = [...lengths.keys()];
if (passages.length === 0) throw new Error("Found no text. Name a folder of Markdown or text files.");
const sample = passages.slice(0, TUNING_PASSAGES);
console.log(describeMachine());
console.log(`${passages.length} passages of ${mean([...lengths.values()]).toFixed(0)} tokens on average\n`);

let peer = batched(int8, { size: 8, sorted: true }, lengths);
await peer(sample);
await ours(sample);
let bestSpeed = 0;
for (const batching of BATCHINGS) {
  const candidate = batched(int8, batching, lengths);
  const speed = Math.max(await passagesPerSecond(candidate, sample), await passagesPerSecond(candidate, sample));
  console.log(`transformers.js, ${batching.sorted ? "sorted " : ""}batches of ${batching.size}: ${speed.toFixed(0)}`);
  if (speed > bestSpeed) [peer, bestSpeed] = [candidate, speed];
}

const rounds: { ours: number; peer: number }[] = [];
for (let round = 0; round < ROUNDS; round++) {
  rounds.push({ peer: await passagesPerSecond(peer, passages), ours: await passagesPerSecond(ours, passages) });
}
console.log(`\nPassages a second, median of ${ROUNDS} interleaved rounds`);
console.log(
  `  TracePilot                   ${medianAndRange(
    rounds.map((round) => round.ours),
    0,
  )}`,
);
console.log(
  `  transformers.js at its best  ${medianAndRange(
    rounds.map((round) => round.peer),
    0,
  )}`,
);
console.log(
  `  ratio                        ${medianAndRange(
    rounds.map((round) => round.ours / round.peer),
    2,
  )}`,
);

const float = await pipeline("feature-extraction", PEER_MODEL, { dtype: "fp32" });
const exact = await batched(float, { size: 1, sorted: false }, lengths)(sample);
const [ourVectors, peerVectors] = [await ours(sample), await peer(sample)];
console.log(`\nCosine over ${sample.length} passages`);
console.log(`  TracePilot to transformers.js  ${agreement(ourVectors, peerVectors)}`);
console.log(`  TracePilot to float            ${agreement(ourVectors, exact)}`);
console.log(`  transformers.js to float       ${agreement(peerVectors, exact)}`);

await Promise.all([models.close(), int8.dispose(), float.dispose()]);
