import { Editions } from "./editions.ts";
import type { Hit } from "./hits.ts";

/** Below this rank, the order of two editions matters to nobody. */
const DEPTH = 20;

/**
 * Takes and returns hits best first. The current edition of a passage, or the one that the question asks for, moves up to
 * just above the other, which stays in view in case they disagree. Each rank keeps its score.
 */
export function preferCurrent<Item extends Pick<Hit, "chunk" | "score" | "isReplaced">>(
  hits: Item[],
  question = "",
): Item[] {
  const editions = new Editions(
    hits.map((hit) => hit.chunk),
    question,
  );
  const waiting = [...hits];
  const placed: Item[] = [];
  return hits.map((hit, rank) => {
    const next =
      rank < DEPTH
        ? waiting.reduce((best, other) => (editions.replaces(other.chunk, best.chunk) ? other : best))
        : (waiting[0] ?? hit);
    waiting.splice(waiting.indexOf(next), 1);
    const isReplaced = rank < DEPTH && placed.some(({ chunk }) => editions.replaces(chunk, next.chunk));
    placed.push(next);
    return { ...next, score: hit.score, isReplaced };
  });
}
