import type { Reading } from "../types.ts";
import type { ReadingWindow } from "./sequences.ts";

const MAX_SPAN_TOKENS = 30;

/** The mean of a text's windows, at unit length. */
export function unitMean(vectors: Float32Array[]): Float32Array {
  const sum = new Float32Array(vectors[0]?.length ?? 0);
  for (const vector of vectors) {
    for (let at = 0; at < sum.length; at++) sum[at] = (sum[at] ?? 0) + (vector[at] ?? 0);
  }
  const length = Math.sqrt(sum.reduce((squares, value) => squares + value * value, 0)) || 1;
  return sum.map((value) => value / length);
}

/**
 * Joins the windows of one passage. `outputs` holds each window's start and end logits, interleaved, and `offsets`
 * each passage token's start and end. A token of only white space neither starts nor ends a span.
 */
export function readingOf(windows: ReadingWindow[], outputs: Float32Array[], offsets: Int32Array): Reading {
  const startOf = (token: number): number => offsets[2 * token] ?? 0;
  const endOf = (token: number): number => offsets[2 * token + 1] ?? 0;
  const isBlank = (token: number): boolean => startOf(token) === endOf(token);
  const best = new Map<number, Reading["spans"][number]>();
  let noAnswer = Number.POSITIVE_INFINITY;

  for (const [index, { from, to, at }] of windows.entries()) {
    const logits = outputs[index] ?? [];
    // The passage has an answer if any of its windows has.
    noAnswer = Math.min(noAnswer, (logits[0] ?? 0) + (logits[1] ?? 0));
    for (let first = from; first < to; first++) {
      if (isBlank(first)) continue;
      const startLogit = logits[2 * (at + first - from)] ?? 0;
      for (let last = first; last < Math.min(first + MAX_SPAN_TOKENS, to); last++) {
        const score = startLogit + (logits[2 * (at + last - from) + 1] ?? 0);
        if (isBlank(last) || score <= (best.get(first)?.score ?? Number.NEGATIVE_INFINITY)) continue;
        best.set(first, { start: startOf(first), end: endOf(last), score });
      }
    }
  }
  return { noAnswer, spans: [...best.values()] };
}
