import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type App, createApp } from "../src/app/app.ts";
import { ingestPaths } from "../src/app/ingest-paths.ts";
import { readSettings } from "../src/config/settings.ts";

export interface LabelledQuestion {
  question: string;
  /** The externalIds of the sources that answer it; empty when none does. */
  gold: string[];
  answers: string[];
}

export function readQuestions(file: string): LabelledQuestion[] {
  return readFileSync(file, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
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

export function percent(flags: boolean[]): number {
  return Math.round((1000 * flags.filter(Boolean).length) / flags.length) / 10;
}
