import type { StoredChunk } from "../sources/read-sources.ts";
import { byScore } from "./fuse.ts";
import { hasRows } from "./match-rows.ts";
import { preferCurrent } from "./prefer-current.ts";
import type { Ranked, TextRanking } from "./rank-by-text.ts";

/** Enough are read for the current edition of a passage to be among them. */
const FEWEST_READ = 20;
/** From 0. Prose that says the same words may well be the better answer. */
const LOWEST_PLACE_OF_ROW = 2;

export interface Hit extends Ranked {
  chunk: StoredChunk;
  /** Its own score against the question, and that of its chains. `score` weighs the two. */
  text: number;
  graph: number;
  /** An edition that the question prefers stands above it. */
  isReplaced?: boolean;
}

export interface Blend {
  alpha: number;
  beta: number;
  /** By slot. */
  graphScores: Map<number, number>;
}

export const TEXT_ALONE: Blend = { alpha: 1, beta: 0, graphScores: new Map() };

/** Best first. */
export function blendArms(
  { ranked, rowSlots, index, bm25, matching }: TextRanking,
  { alpha, beta, graphScores }: Blend,
) {
  const known = new Set(ranked.map(({ slot }) => slot));
  // A passage that only a chain or a row found counts as the last that the text found.
  const score = ranked.at(-1)?.score ?? 0;
  const chainedOnly = [...new Set([...graphScores.keys(), ...rowSlots])]
    .filter((slot) => !known.has(slot))
    .map((slot): Ranked => {
      const keywords = (bm25[slot] ?? 0) / (bm25[matching[0] ?? -1] ?? 1);
      const passageHash = index.chunks[slot]?.passageHash ?? "";
      return { slot, passageHash, keywords, cosine: null, vectorWeight: 0, logit: null, score };
    });
  return [...ranked, ...chainedOnly]
    .map((one) => {
      const graph = graphScores.get(one.slot) ?? 0;
      return { ...one, text: one.score, graph, score: alpha * one.score + beta * graph };
    })
    .sort(byScore);
}

/** A row that holds the whole question comes before other tables, with the scores of the place that it takes. */
function withRowsLifted(blended: Omit<Hit, "chunk">[], { rowSlots, chunks }: TextRanking): Omit<Hit, "chunk">[] {
  if (rowSlots.length === 0) return blended;
  const isTable = (slot: number) => {
    const chunk = chunks.get(slot);
    return chunk && hasRows(chunk);
  };
  const place = blended.findIndex(
    ({ slot }, at) => !rowSlots.includes(slot) && (at >= LOWEST_PLACE_OF_ROW || isTable(slot)),
  );
  const passed = blended[place];
  if (!passed) return blended;
  const { score, text, graph } = passed;
  const below = blended.slice(place);
  return [
    ...blended.slice(0, place),
    ...below.filter(({ slot }) => rowSlots.includes(slot)).map((one) => ({ ...one, score, text, graph })),
    ...below.filter(({ slot }) => !rowSlots.includes(slot)),
  ];
}

export async function hitsOf(ranking: TextRanking, top: number, blend: Blend): Promise<Hit[]> {
  const best = withRowsLifted(blendArms(ranking, blend), ranking).slice(0, Math.max(top, FEWEST_READ));
  await ranking.read(best.map(({ slot }) => slot));
  const hits = best.flatMap((one) => {
    const chunk = ranking.chunks.get(one.slot);
    return chunk ? { ...one, chunk } : [];
  });
  return preferCurrent(hits, ranking.question).slice(0, top);
}
