import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { z } from "zod";
import { type App, createApp } from "../src/app/app.ts";
import { ingestPaths } from "../src/app/ingest-paths.ts";
import { readSettings } from "../src/config/settings.ts";
import { readSuiteFile, type SuiteCase } from "../src/evaluate/suite.ts";

export type LabelledQuestion = SuiteCase & { answers: string[] };

const answers = z.array(z.string()).default([]);

export function readQuestions(file: string): LabelledQuestion[] {
  return readSuiteFile(file).map((one) => ({ ...one, answers: answers.parse(one.answers) }));
}

/** Indexes a set's `docs/` or `corpus.jsonl` in a throwaway store, with default settings. */
export async function withIndexedSet<Result>(folder: string, use: (app: App) => Promise<Result>): Promise<Result> {
  const { TRACEPILOT_MODELS_DIR, HF_ENDPOINT } = process.env;
  const data = mkdtempSync(join(tmpdir(), "tracepilot-bench-"));
  const settings = readSettings({ TRACEPILOT_DATA: data, TRACEPILOT_MODELS_DIR, HF_ENDPOINT });
  const app = await createApp(settings, { graph: "default", waitForDownloads: true });
  try {
    await ingestPaths(app, [join(folder, existsSync(join(folder, "docs")) ? "docs" : "corpus.jsonl")]);
    return await use(app);
  } finally {
    await app.close();
    rmSync(data, { recursive: true });
  }
}

export function holdsAnswer({ answers }: LabelledQuestion, text: string): boolean {
  const squeezed = (words: string) => words.normalize("NFKC").toLowerCase().replace(/\s+/g, "");
  return answers.some((answer) => squeezed(text).includes(squeezed(answer)));
}
