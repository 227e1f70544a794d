// Precision and recall of extraction on the labelled mentions: `node bench/entities.ts HANDBOOK_SET [development.jsonl]`.
// With TRACEPILOT_NER_MODEL set, it scores that model too. See sets/mentions/README.md.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readSettings } from "../src/config/settings.ts";
import { extractMentions } from "../src/entities/extract/extract.ts";
import { modelMentions, withModelMentions } from "../src/entities/extract/model-mentions.ts";
import type { EntityType, Mention } from "../src/entities/mention.ts";
import { keyOf } from "../src/entities/name-key.ts";
import { percent } from "../src/evaluate/metrics.ts";
import { readFileEntries } from "../src/formats/read-file.ts";
import { chunkDocument } from "../src/ingest/chunker.ts";
import { createLocalModels } from "../src/models/local/local-models.ts";
import { ENGLISH } from "../src/text/languages.ts";

interface Labelled {
  part: "handbook" | "tracker";
  externalId: string;
  start: number;
  end: number;
  names: [label: string, type: EntityType][];
}

const [handbook, labels = "labels.jsonl"] = process.argv.slice(2);
if (!handbook) throw new Error("Usage: node bench/entities.ts HANDBOOK_SET");
const sets = join(import.meta.dirname, "sets");
const entriesOf = (folder: string, name: string) =>
  Array.fromAsync(readFileEntries(name, readFileSync(join(folder, name))));
const tracker = await entriesOf(sets, "relational-fit/corpus.jsonl");

const passages = await Promise.all(
  readFileSync(join(sets, "mentions", labels), "utf8")
    .trim()
    .split("\n")
    .map(async (line) => {
      const labelled: Labelled = JSON.parse(line);
      const { part, externalId, start, end } = labelled;
      const entries = part === "tracker" ? tracker : await entriesOf(join(handbook, "docs"), externalId);
      const entry = entries.find((one) => "document" in one && one.externalId === externalId);
      if (!entry || !("document" in entry)) throw new Error(`${externalId} is missing.`);
      const chunks = chunkDocument(entry.document).map((chunk) => ({ ...chunk, language: ENGLISH }));
      const at = chunks.findIndex(({ charStart, charEnd }) => charStart === start && charEnd === end);
      const mentions = extractMentions(entry.document, externalId, chunks)[at];
      if (!mentions) throw new Error(`${externalId} no longer has a chunk from ${start} to ${end}.`);
      return { ...labelled, text: entry.document.text.slice(start, end), mentions };
    }),
);

function compare({ names }: Labelled, mentions: Mention[]) {
  const left = [...names];
  const matches = mentions
    .filter(({ end, role }) => end > 0 && role !== "link")
    .map(({ label, type }) => {
      const at = left.findIndex(([name]) => keyOf(name) === keyOf(label));
      return { isRight: at >= 0, isTyped: at >= 0 && left.splice(at, 1)[0]?.[1] === type };
    });
  return { matches, recalled: names.map((name) => !left.includes(name)) };
}

function report(extractor: string, found: Mention[][]) {
  return ["handbook", "tracker", "both"].map((part) => {
    const results = passages.flatMap((passage, at) =>
      part === "both" || passage.part === part ? compare(passage, found[at] ?? []) : [],
    );
    const [matches, recalled] = [results.flatMap((one) => one.matches), results.flatMap((one) => one.recalled)];
    return {
      extractor,
      part,
      labelled: recalled.length,
      found: matches.length,
      precision: percent(matches.map(({ isRight }) => isRight)),
      recall: percent(recalled),
      "right type": percent(matches.filter(({ isRight }) => isRight).map(({ isTyped }) => isTyped)),
    };
  });
}

const byRules = passages.map(({ mentions }) => mentions);
const rows = report("rules", byRules);
const { nerModel, modelsDirectory, hubUrl } = readSettings(process.env);
if (nerModel) {
  const models = createLocalModels({ directory: modelsDirectory, hubUrl });
  const texts = passages.map(({ text }) => text);
  const spans = await models.tag(nerModel, texts, "indexing").finally(() => models.close());
  const byModel = texts.map((text, at) => modelMentions(text, spans[at] ?? []));
  const byBoth = byRules.map((mentions, at) => withModelMentions(mentions, byModel[at] ?? []));
  rows.push(...report("model", byModel), ...report("rules and model", byBoth));
}
console.table(rows);
