import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { z } from "zod";
import type { QuoteCandidate } from "../src/answer/quote-candidates.ts";
import { type App, createApp } from "../src/app/app.ts";
import { ingestPaths } from "../src/app/ingest-paths.ts";
import { readSettings } from "../src/config/settings.ts";
import type { SuiteCase } from "../src/evaluate/suite.ts";
import { readSuiteFile } from "../src/evaluate/suite-file.ts";
import { hasSources } from "../src/sources/read-sources.ts";
import { rememberOutputs } from "./remember-outputs.ts";

export type LabelledQuestion = SuiteCase & { answers: string[] };

const answers = z.array(z.string()).default([]);

export function readQuestions(file: string): LabelledQuestion[] {
  return readSuiteFile(file).map((one) => ({ ...one, answers: answers.parse(one.answers) }));
}

export interface LabelledSet {
  name: string;
  folder: string;
  questions: LabelledQuestion[];
  isUntitled: boolean;
  /** Any one gold source answers a question; otherwise it needs them all. */
  needsAny: boolean;
}

/** `FOLDER`, and then any of `:untitled` (drops the titles), `:any` and `:N` (an even sample of N questions). */
export function readSet(argument: string): LabelledSet {
  const [folder = "", ...options] = argument.split(":");
  const all = readQuestions(join(folder, "questions.jsonl"));
  const count = Math.min(all.length, Number(options.find((option) => /^\d+$/.test(option)) ?? all.length));
  const questions = Array.from({ length: count }, (_, at) => all[Math.floor((at * all.length) / count)] ?? []).flat();
  const isUntitled = options.includes("untitled");
  const name = basename(folder) + (isUntitled ? "-untitled" : "");
  return { name, folder, questions, isUntitled, needsAny: options.includes("any") };
}

const { BENCH_CACHE, TRACEPILOT_MODELS_DIR, HF_ENDPOINT } = process.env;
const stores = BENCH_CACHE ?? mkdtempSync(join(tmpdir(), "tracepilot-bench-"));
if (!BENCH_CACHE) process.on("exit", () => rmSync(stores, { recursive: true }));

/**
 * Indexes a set's `docs/` or `corpus.jsonl`, with default settings. The folder BENCH_CACHE keeps the store and the
 * models' outputs for later runs, whose times then leave the models out.
 */
export async function openSet({ name, folder, isUntitled }: LabelledSet): Promise<App> {
  const settings = readSettings({ TRACEPILOT_DATA: join(stores, name), TRACEPILOT_MODELS_DIR, HF_ENDPOINT });
  const app = await createApp(settings, { graph: "default", waitForDownloads: true });
  if (!(await hasSources(app.store.db, app.graph))) {
    const corpus = join(folder, existsSync(join(folder, "docs")) ? "docs" : "corpus.jsonl");
    await ingestPaths(app, [isUntitled ? withoutTitles(corpus, join(stores, `${name}.jsonl`)) : corpus]);
  }
  if (BENCH_CACHE) rememberOutputs(app.models, join(BENCH_CACHE, "outputs.jsonl"));
  return app;
}

export async function withIndexedSet<Result>(set: LabelledSet, use: (app: App) => Promise<Result>): Promise<Result> {
  const app = await openSet(set);
  return use(app).finally(() => app.close());
}

function withoutTitles(corpus: string, copy: string): string {
  const lines = readFileSync(corpus, "utf8").trim().split("\n");
  writeFileSync(copy, lines.map((line) => JSON.stringify({ ...JSON.parse(line), title: undefined })).join("\n"));
  return copy;
}

export function holdsAnswer({ answers }: Pick<LabelledQuestion, "answers">, text: string): boolean {
  const squeezed = (words: string) => words.normalize("NFKC").toLowerCase().replace(/\s+/g, "");
  return answers.some((answer) => squeezed(text).includes(squeezed(answer)));
}

export function isAnswer(labelled: LabelledQuestion, { hit: { chunk }, unit }: QuoteCandidate): boolean {
  return labelled.gold.includes(chunk.externalId) && holdsAnswer(labelled, chunk.text.slice(unit.start, unit.end));
}
