import { writeFileSync } from "node:fs";
import { InvalidArgumentError } from "commander";
import { BASELINES, type Comparison, compareSearches, DEFAULT_SEARCH } from "../evaluate/searches/compare.ts";
import { comparisonCsv } from "../evaluate/searches/comparison-csv.ts";
import { SCORE_NAMES } from "../evaluate/searches/figures.ts";
import type { NamedSearch } from "../evaluate/searches/run-search.ts";
import type { NewSuite } from "../evaluate/suites/write-suites.ts";
import type { Session } from "./session.ts";
import { alignColumns, plural } from "./terminal.ts";

const MOST_IDS_SHOWN = 5;
export const BASELINE_NAMES = BASELINES.map(({ name }) => name).join(", ");

type Row = Comparison["figures"][number];

export interface SearchOptions {
  compare?: NamedSearch[];
  csv?: string;
}

export async function evaluateSearches(
  { app, reader, progress, print }: Session,
  { graph, cases }: NewSuite,
  { compare = [], csv }: SearchOptions,
): Promise<void> {
  let status: string | undefined;
  progress.follow(() => status);
  const onProgress = (done: number, total: number) => {
    status = `Searching: ${done} of ${total}`;
  };
  const searches = [DEFAULT_SEARCH, ...compare];
  const comparison = await compareSearches(app, reader, { graph, cases, searches, onProgress });
  progress.stop();
  print(comparison, [renderTable(comparison.figures), ...notesOn(comparison)].join("\n\n"));
  if (csv !== undefined) writeFileSync(csv, comparisonCsv(comparison));
  if (comparison.degraded.length > 0) process.exitCode = 1;
}

export function parseBaselines(list: string, earlier: NamedSearch[] = []): NamedSearch[] {
  const named = list.split(",").map((name) => {
    const baseline = BASELINES.find((one) => one.name === name.trim());
    if (!baseline) throw new InvalidArgumentError(`Choose from ${BASELINE_NAMES}.`);
    return baseline;
  });
  return [...new Set([...earlier, ...named])];
}

function renderTable(figures: Row[]): string {
  const header = ["kind", "search", "questions", ...SCORE_NAMES, "tokens for equal recall"];
  const rows = figures.map((row) => [
    row.kind?.replace(/\s+/g, " ") ?? "(all)",
    row.isDegraded ? `${row.search} (degraded)` : row.search,
    String(row.questions),
    ...SCORE_NAMES.map((name) => row[name].toFixed(name.includes("@") ? 1 : 0)),
    renderEqualRecall(row),
  ]);
  return alignColumns([header, ...rows], 2);
}

function renderEqualRecall({ equalRecall }: Row): string {
  if (!equalRecall) return "not compared";
  const { isReached, tokens, depth, recall } = equalRecall;
  return isReached ? `${tokens} at depth ${depth}` : `never: ${recall.toFixed(1)} at depth ${depth}`;
}

function notesOn({ figures, leftOut, unknownGold, degraded }: Comparison): string[] {
  const shownIds = [...unknownGold.slice(0, MOST_IDS_SHOWN), ...(unknownGold.length > MOST_IDS_SHOWN ? ["…"] : [])];
  return [
    describeEqualRecall(figures.filter(({ kind }) => kind === null)),
    leftOut > 0 && `Left out: ${plural(leftOut, "case")} with no gold source.`,
    unknownGold.length > 0 &&
      `Counted as missed: ${plural(unknownGold.length, "gold source")} not indexed or not readable (${shownIds.join(", ")}).`,
    ...degraded.map(({ search, stage, reason }) => `Degraded (${search}, ${stage}): ${reason}`),
    degraded.length > 0 && "These figures are not a fair measure, because a search ran without one of its stages.",
  ].flatMap((note) => note || []);
}

/** The default search's own depth is given too, or an equal ranking would seem cheaper when cut shorter. */
function describeEqualRecall([own, ...baselines]: Row[]): string | undefined {
  if (!own?.equalRecall || own["recall@5"] === 0 || baselines.length === 0) return undefined;
  const verdicts = [own, ...baselines].flatMap(({ search, equalRecall }) => {
    if (!equalRecall) return [];
    const cost = `${plural(equalRecall.depth, "passage")} and ${equalRecall.tokens} tokens`;
    return equalRecall.isReached
      ? `The ${search} search needs ${cost} for as much.`
      : `The ${search} search never finds as much: it reaches ${equalRecall.recall}% with ${cost}.`;
  });
  const held = `The default search's first 5 sources hold ${own["recall@5"]}% of the gold in ${own.tokens} tokens a question.`;
  return [held, ...verdicts].join("\n");
}
