import { appendFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { type Command, InvalidArgumentError } from "commander";
import { messageOf, Problem } from "../errors.ts";
import { BASELINES, type Comparison, compareSearches, DEFAULT_SEARCH } from "../evaluate/searches/compare.ts";
import { comparisonCsv } from "../evaluate/searches/comparison-csv.ts";
import { SCORE_NAMES } from "../evaluate/searches/figures.ts";
import type { NamedSearch } from "../evaluate/searches/run-search.ts";
import { readSuiteFile } from "../evaluate/suite.ts";
import { withSession } from "./session.ts";
import { plural } from "./terminal.ts";

const MOST_IDS_SHOWN = 5;
const BASELINE_NAMES = BASELINES.map(({ name }) => name).join(", ");

type Row = Comparison["figures"][number];

export function addEvalCommand(program: Command): void {
  program
    .command("eval")
    .description("measure the search on your own questions")
    .argument("<suite>", "JSON Lines or a JSON array of {id?, question, gold: [externalId], kind?}")
    .option("--compare <searches>", `also run simpler searches, with commas between: ${BASELINE_NAMES}`, parseBaselines)
    .option("--csv <file>", "write a row for each question")
    .action((suite: string, { compare = [], csv }: { compare?: NamedSearch[]; csv?: string }, command: Command) => {
      const cases = readSuiteFile(suite);
      if (csv !== undefined) assertWritable(csv, suite);
      const searches = [DEFAULT_SEARCH, ...compare];
      return withSession(
        command,
        async ({ app, reader, progress, print }) => {
          let status: string | undefined;
          progress.follow(() => status);
          const onProgress = (done: number, total: number) => {
            status = `Searching: ${done} of ${total}`;
          };
          const comparison = await compareSearches(app, reader, { graph: app.graph, cases, searches, onProgress });
          progress.stop();
          print(comparison, [renderTable(comparison.figures), ...notesOn(comparison)].join("\n\n"));
          if (csv !== undefined) writeFileSync(csv, comparisonCsv(comparison));
          if (comparison.degraded.length > 0) process.exitCode = 1;
        },
        { takesReader: true },
      );
    });
}

function parseBaselines(list: string, earlier: NamedSearch[] = []): NamedSearch[] {
  const named = list.split(",").map((name) => {
    const baseline = BASELINES.find((one) => one.name === name.trim());
    if (!baseline) throw new InvalidArgumentError(`Choose from ${BASELINE_NAMES}.`);
    return baseline;
  });
  return [...new Set([...earlier, ...named])];
}

/** Before the run, which can take minutes. */
function assertWritable(file: string, suite: string): void {
  if (resolve(file) === resolve(suite)) throw new Problem("invalid", "--csv would overwrite the suite.");
  try {
    appendFileSync(file, "");
  } catch (error) {
    throw new Problem("invalid", `--csv ${file} cannot be written: ${messageOf(error)}`, { cause: error });
  }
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
  const widths = header.map((name, at) =>
    rows.reduce((most, row) => Math.max(most, row[at]?.length ?? 0), name.length),
  );
  const aligned = (cell: string, at: number) =>
    at < 2 ? cell.padEnd(widths[at] ?? 0) : cell.padStart(widths[at] ?? 0);
  return [header, ...rows].map((cells) => cells.map(aligned).join("  ")).join("\n");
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
