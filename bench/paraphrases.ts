import { readFileSync } from "node:fs";
import { z } from "zod";
import { OPERATOR } from "../src/access/reader.ts";
import type { App } from "../src/app/app.ts";
import { getSourceNamed, getVersion } from "../src/sources/read-sources.ts";
import { ALTERATIONS, alterAnswer } from "./alter-answer.ts";
import { holdsAnswer, type LabelledSet } from "./labelled-set.ts";

const paraphrase = z.object({ id: z.string(), answer: z.string(), embellished: z.string() });

export function readLines<Line>(file: string | URL, shape: z.ZodType<Line>): Line[] {
  return readFileSync(file, "utf8")
    .trim()
    .split("\n")
    .map((line) => shape.parse(JSON.parse(line)));
}

/** Each paraphrased answer with its question, the text of its sources, and every version of it that is wrong. */
export function readParaphrases(app: App, handbook: LabelledSet, half: "fit" | "test") {
  const lines = readLines(new URL(`sets/paraphrases/${half}.jsonl`, import.meta.url), paraphrase);
  return Array.fromAsync(lines, async ({ id, answer, embellished }) => {
    const labelled = handbook.questions.find((one) => one.id === id);
    if (!labelled) throw new Error(`${handbook.folder} has no question ${id}.`);
    const texts = await Array.fromAsync(labelled.gold, async (name) => {
      const source = await getSourceNamed(app.store.db, OPERATOR, app.graph, name);
      const { version } = await getVersion(app.store.db, OPERATOR, source.id);
      return `# ${source.title}\n\n${version.text}`;
    });
    const altered = ALTERATIONS.flatMap((kind) => {
      const text = alterAnswer(answer, kind, id);
      return text ? { kind: kind as string, text } : [];
    });
    return {
      labelled,
      sources: texts.filter((text) => holdsAnswer(labelled, text)),
      answer,
      spoilt: [...altered, { kind: "embellished", text: embellished }],
    };
  });
}
