import type { Range } from "../backend/shapes.ts";

const wordsOf = (line: string) => line.split(/(?<=[\s\p{P}])|(?=[\s\p{P}])/u);

/** How many characters the lists have in common, from their starts. */
function sharedLength(words: string[], others: string[]): number {
  const differing = words.findIndex((word, at) => word !== others[at]);
  return (differing < 0 ? words : words.slice(0, differing)).join("").length;
}

/** The lines that the other text lacks, each without the words that start and end its counterpart too. */
export function changesIn(text: string, other: string): Range[] {
  const otherLines = other.split("\n");
  const known = new Set(otherLines);
  let offset = 0;
  return text.split("\n").flatMap((line, at) => {
    const lineStart = offset;
    offset += line.length + 1;
    if (known.has(line)) return [];
    const [words, others] = [wordsOf(line), wordsOf(otherLines[at] ?? "")];
    const start = lineStart + sharedLength(words, others);
    const end = lineStart + line.length - sharedLength(words.toReversed(), others.toReversed());
    return start < end ? { start, end } : [];
  });
}
