import type { Range } from "../backend/shapes.ts";

/** Aligning words takes a step for each pair of them, so a longer line is marked whole. */
const MOST_PAIRS = 250_000;
/** More would tell a reader nothing, and be slow to draw. */
const MOST_LINES = 300;

const wordsOf = (line: string) => line.match(/[\p{L}\p{N}]+|./gsu) ?? [];

/** For each word, whether it is in the longest sequence that both lists share. */
function sharedWords(words: string[], others: string[]): boolean[] {
  if (words.length * others.length > MOST_PAIRS) return [];
  const width = others.length + 1;
  const lengths = new Uint16Array((words.length + 1) * width);
  const from = (word: number, other: number) => lengths[word * width + other] ?? 0;
  for (let word = words.length - 1; word >= 0; word--)
    for (let other = others.length - 1; other >= 0; other--)
      lengths[word * width + other] =
        words[word] === others[other]
          ? from(word + 1, other + 1) + 1
          : Math.max(from(word + 1, other), from(word, other + 1));

  let other = 0;
  return words.map((text, word) => {
    while (other < others.length && text !== others[other] && from(word, other + 1) > from(word + 1, other)) other++;
    const isShared = text === others[other];
    if (isShared) other++;
    return isShared;
  });
}

/** In each line that the other text lacks, the words that its counterpart there lacks. */
export function changesIn(text: string, other: string): Range[] {
  const [lines, otherLines] = [new Set(text.split("\n")), new Set(other.split("\n"))];
  const counterparts = [...otherLines.difference(lines)];
  const changed = [...text.matchAll(/[^\n]+/g)].filter(([line]) => !otherLines.has(line)).slice(0, MOST_LINES);
  const ranges: Range[] = [];
  for (const [position, { 0: line, index }] of changed.entries()) {
    const words = wordsOf(line);
    const shared = sharedWords(words, wordsOf(counterparts[position] ?? ""));
    let end = index;
    for (const [at, word] of words.entries()) {
      const start = end;
      end += word.length;
      if (shared[at] || word === " ") continue;
      const last = ranges.at(-1);
      if (last && /^ ?$/.test(text.slice(last.end, start))) last.end = end;
      else ranges.push({ start, end });
    }
  }
  return ranges;
}
