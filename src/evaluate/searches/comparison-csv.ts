import { stringify } from "csv-stringify/sync";
import type { Comparison } from "./compare.ts";
import { SCORE_NAMES } from "./figures.ts";

/** A row a question. Text that a spreadsheet would run as a formula gets a leading apostrophe. */
export function comparisonCsv({ cases }: Comparison): string {
  const rows = cases.map(({ id, kind, question, gold, results }) => ({
    id,
    kind,
    question,
    gold: gold.join(" | "),
    ...Object.fromEntries(
      results.flatMap((result) => [
        ...SCORE_NAMES.map((name) => [`${result.search} ${name}`, result[name]]),
        [`${result.search} sources`, result.sources.join(" | ")],
        [`${result.search} degraded`, result.isDegraded ? "yes" : "no"],
      ]),
    ),
  }));
  // Without the byte order mark, Excel does not read UTF-8. Where it splits at semicolons, quotes keep a cell whole.
  return stringify(rows, { header: true, bom: true, escape_formulas: true, quoted_string: true });
}
