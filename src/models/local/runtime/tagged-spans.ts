import type { TaggedSpan } from "../types.ts";

const LETTERS = /^[\p{Lu}\p{Ll}\p{N}]{2}$/u;

/**
 * Joins the tokens of one text into the names that their B- and I- tags mark. `logits` holds a row of `tags.length`
 * for each token, and `offsets` each token's start and end. Models are trained on a word's first piece, which decides.
 */
export function taggedSpans(text: string, logits: number[], offsets: Int32Array, tags: string[]): TaggedSpan[] {
  const spans: TaggedSpan[] = [];
  let open: TaggedSpan | undefined;
  for (let token = 0; token < offsets.length / 2; token++) {
    const [start = 0, end = 0] = offsets.subarray(2 * token);
    if (start > 0 && LETTERS.test(text.slice(start - 1, start + 1))) {
      if (open) open.end = end;
      continue;
    }
    const row = logits.slice(token * tags.length, (token + 1) * tags.length);
    const best = Math.max(...row);
    const probability = 1 / row.reduce((sum, logit) => sum + Math.exp(logit - best), 0);
    const [, place, tag] = /^([BI])-(.+)$/.exec(tags[row.indexOf(best)] ?? "") ?? [];
    if (open && place === "I" && tag === open.tag && !text.slice(open.end, start).includes("\n")) {
      open.end = end;
      open.probability = Math.min(open.probability, probability);
    } else {
      open = tag ? { start, end, tag, probability } : undefined;
      if (open) spans.push(open);
    }
  }
  return spans;
}
