import type { StoredChunk } from "../sources/read-sources.ts";
import { stemFor } from "../text/stem.ts";
import { byMatch, hasRows, isTelling, lackedBy, matchRows } from "./match-rows.ts";
import type { TextRanking } from "./rank-by-text.ts";

const MOST_SOURCES = 3;
/** Of one source's chunks that hold all the words, in whichever rows. */
const MOST_READ = 300;
const MOST_FOUND = 4;

type Ranking = Omit<TextRanking, "rowSlots">;

/** The table chunks in which a single row holds the question's words. None where no row does. */
export async function findRows(ranking: Ranking): Promise<number[]> {
  const { question, words, chunks, language } = ranking;
  // In a long sheet of like rows every word is common, and all its chunks may rank low.
  await ranking.read(holders(ranking, termsIn(ranking, language)).slice(0, MOST_SOURCES));
  const tables = [...chunks.values()].filter((chunk) => chunk !== null).filter(hasRows);
  const sources = [...Map.groupBy(tables, ({ sourceId }) => sourceId).values()].flatMap(([table]) => table ?? []);
  const searched = sources.map((table) => candidatesIn(ranking, table)).filter(({ slots }) => slots.length > 0);
  const nearest = searched.sort((a, b) => a.unknown - b.unknown).slice(0, MOST_SOURCES);
  const slots = nearest.filter(({ unknown }) => unknown === nearest[0]?.unknown).flatMap((one) => one.slots);
  await ranking.read(slots);

  const rows = matchRows(
    slots.flatMap((slot) => chunks.get(slot) ?? []),
    question,
    words,
  );
  const [best] = rows;
  if (!best || lackedBy(best).length > (nearest[0]?.unknown ?? 0)) return [];
  const found = new Set(
    rows.flatMap((row) => (byMatch(row, best) === 0 ? row.parts.map(({ chunk }) => chunk.id) : [])),
  );
  const rankOf = new Map(ranking.ranked.map(({ slot }, rank) => [slot, rank]));
  return slots
    .filter((slot) => found.has(chunks.get(slot)?.id ?? -1))
    .sort((a, b) => (rankOf.get(a) ?? rankOf.size) - (rankOf.get(b) ?? rankOf.size))
    .slice(0, MOST_FOUND);
}

/** The chunks of a table's source that hold every word which that source knows, and how many it does not know. */
function candidatesIn(ranking: Ranking, { sourceId, language }: StoredChunk): { slots: number[]; unknown: number } {
  const isOwn = (slot: number) => ranking.index.chunks[slot]?.sourceId === sourceId;
  const terms = termsIn(ranking, language);
  const known = terms.filter((term) => ranking.scope.keywords.holding([term], Number.POSITIVE_INFINITY)?.some(isOwn));
  const unknown = terms.length - known.length;
  // One word may be the asker's own for a column. With more, the question is in other words, and the models know best.
  const isClose = unknown <= 1 && known.length > unknown;
  return { slots: isClose ? holders(ranking, known).filter(isOwn).slice(0, MOST_READ) : [], unknown };
}

function termsIn({ words }: Ranking, language: string): string[] {
  return words.filter(isTelling).map(({ word }) => stemFor(language)(word));
}

/** Best first. */
function holders({ scope, bm25 }: Ranking, terms: string[]): number[] {
  const slots = scope.keywords.holding(terms, Number.POSITIVE_INFINITY) ?? [];
  return slots.sort((a, b) => (bm25[b] ?? 0) - (bm25[a] ?? 0));
}
