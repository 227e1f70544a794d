import type { Hit } from "./retrieve.ts";

/** Takes and returns hits best first. */
export function preferCurrent<Item extends Pick<Hit, "chunk" | "score">>(hits: Item[]): Item[] {
  return hits;
}
