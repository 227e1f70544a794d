import type { Manifest, Template } from "../graph/manifest.ts";

/** Far more than the longest answer, so every span lies whole, with context, in some window. */
const READING_OVERLAP = 128;
const MAX_QUESTION_TOKENS = 64;

type Limits = Pick<Manifest, "window" | "template">;

/** One run of a graph. */
export interface Sequence {
  ids: Int32Array;
  types: Int32Array;
}

export interface ReadingWindow extends Sequence {
  /** The passage's tokens `from` up to `to` stand in the sequence from index `at`. */
  from: number;
  to: number;
  at: number;
}

/** Windows of equal length, so that a short tail does not weigh as much as a full window in their mean. */
export function embeddingWindows(text: Int32Array, { window, template }: Limits): Sequence[] {
  const room = window - template.opening.length - template.closing.length;
  const count = Math.max(1, Math.ceil(text.length / room));
  const boundary = (index: number): number => Math.floor((index * text.length) / count);
  return Array.from({ length: count }, (_, index) => {
    const part = text.subarray(boundary(index), boundary(index + 1));
    const ids = Int32Array.from([...template.opening, ...part, ...template.closing]);
    return { ids, types: new Int32Array(ids.length) };
  });
}

/** Cuts the passage first, and the question only where it would take more than half of the window. */
export function truncatedPair(question: Int32Array, passage: Int32Array, limits: Limits): Sequence {
  const room = roomForPair(limits);
  const asked = question.subarray(0, Math.max(Math.floor(room / 2), room - passage.length));
  return pair(asked, passage.subarray(0, room - asked.length), limits.template);
}

/** Overlapping windows that cover the whole passage, each with the question. */
export function readingWindows(question: Int32Array, passage: Int32Array, limits: Limits): ReadingWindow[] {
  const { template } = limits;
  const asked = question.subarray(0, Math.min(MAX_QUESTION_TOKENS, Math.floor(roomForPair(limits) / 2)));
  const room = roomForPair(limits) - asked.length;
  const step = Math.max(1, room - Math.min(READING_OVERLAP, Math.floor(room / 2)));
  const at = template.opening.length + asked.length + template.separator.length;
  const windows: ReadingWindow[] = [];
  for (let from = 0; ; from += step) {
    const to = Math.min(from + room, passage.length);
    windows.push({ ...pair(asked, passage.subarray(from, to), template), from, to, at });
    if (to === passage.length) return windows;
  }
}

function roomForPair({ window, template }: Limits): number {
  return window - template.opening.length - template.separator.length - template.closing.length;
}

function pair(first: Int32Array, second: Int32Array, { opening, separator, closing, secondType }: Template): Sequence {
  const ids = Int32Array.from([...opening, ...first, ...separator, ...second, ...closing]);
  return { ids, types: new Int32Array(ids.length).fill(secondType, ids.length - second.length - closing.length) };
}
