import type { Box, PageWord } from "../../page-words.ts";
import { withAlignedTables } from "./aligned-tables.ts";
import { boxAround } from "./boxes.ts";
import { regionsOf } from "./columns.ts";
import { type Line, lineOf, linesOf } from "./lines.ts";
import { medianOf, runsOf } from "./lists.ts";
import { paragraphsOf } from "./paragraphs.ts";
import type { Part, Table } from "./parts.ts";
import { findRuledTables, joinRules } from "./ruled-tables.ts";

/** The paragraphs and tables of one page, region by region in reading order. */
export function partsOf(lines: Line[], strokes: Box[]): Part[][] {
  const page = lines[0]?.page ?? 0;
  const slack = medianOf(lines.map((line) => line.size)) / 4;
  const rules = joinRules(strokes, slack);
  const words = lines.flatMap((line) => line.words);
  const ruled = findRuledTables(words, rules, slack, page);

  // While the columns are found, each line of a ruled table is one word as wide as the table.
  const bars = new Map<PageWord, Table>();
  for (const { table, edges, words } of ruled)
    for (const line of linesOf(words, page))
      bars.set({ ...line.words[0], ...edges, text: "", top: line.top, bottom: line.bottom }, table);
  const taken = new Set(ruled.flatMap((table) => table.words));
  const barred = bars.size > 0 ? linesOf([...words.filter((word) => !taken.has(word)), ...bars.keys()], page) : lines;

  const unplaced = new Set(bars.values());
  const withoutBars = (line: Line): (Line | Table)[] => {
    const rest = line.words.filter((word) => !bars.has(word));
    if (rest.length === line.words.length) return [line];
    const tables = line.words.flatMap((word) => bars.get(word) ?? []).filter((table) => unplaced.delete(table));
    return rest.length > 0 ? [...tables, lineOf(rest, page)] : tables;
  };
  return regionsOf(barred, rules.floors).map((region) => {
    const column = boxAround(region);
    const items = replaceLines(region.flatMap(withoutBars), (run) => withAlignedTables(run, rules));
    return replaceLines(items, (run) => paragraphsOf(run, column));
  });
}

function replaceLines<Result>(items: (Line | Table)[], replace: (run: Line[]) => Result[]): (Result | Table)[] {
  return runsOf(items, (item, previous) => "rows" in item || "rows" in previous).flatMap((run): (Result | Table)[] => {
    const lines = run.filter((item) => "words" in item);
    return lines.length > 0 ? replace(lines) : run.filter((item) => "rows" in item);
  });
}
