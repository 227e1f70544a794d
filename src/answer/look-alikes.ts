import { byMatch, hasKey, isSpelledOut, matchRows, type RowMatch } from "../search/match-rows.ts";
import type { Retrieval } from "../search/retrieve.ts";
import type { Unit } from "../text/document.ts";

/** The rows that hold some of the question's values, where the question spells out another row of that source. */
export function lookAlikes(question: string, { hits, words }: Retrieval): Set<Unit> {
  const matches = matchRows(
    hits.map(({ chunk }) => chunk),
    question,
    words,
  );
  const named = (row: RowMatch) => new Set(row.naming.flatMap(({ inValue }) => inValue));
  const outdone = [...Map.groupBy(matches, ({ parts }) => parts[0]?.chunk.sourceId).values()].flatMap(
    ([best, ...others]) =>
      best && hasKey(best) && isSpelledOut(best)
        ? others.filter((row) => byMatch(best, row) < 0 && named(row).isSubsetOf(named(best)))
        : [],
  );
  return new Set(outdone.flatMap(({ parts }) => parts.map(({ unit }) => unit)));
}
