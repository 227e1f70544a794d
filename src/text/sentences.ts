import type { Range } from "./document.ts";

const SENTENCE_END = /[.!?…؟।]["'”’»)\]]{0,3}(?:\[\^\d{1,5}\]){0,3}\s+(?![\s\p{Ll}])|[。！？][”’」』）]{0,3}\s*/gu;
const ABBREVIATION =
  /(?:^|[\s(.-])(?:\p{Lu}|e\.g|i\.e|[ap]\.m|Mrs?|Ms|Dr|Prof|St|Mt|Jr|Sr|No|Nos|Nr|vs?|cf|ca?|approx|Fig|Sec|Art|Vol|Dept|Gen|Gov|Rev|Lt|Col|Jan|Feb|Aug|Sept?|Oct|Nov|Dec|al|bzw|ggf|inkl|vgl)$/u;
// "am 3. Oktober", "im 19. Jahrhundert"
const GERMAN_ORDINAL = /(?:^|\s)(?:am|im|vom|zum|bis|des|dem|den|der|die|das|und|ab)\s\d{1,3}$/i;
const LIST_NUMBER = /^\s*\d{1,3}$/;

/** The sentences of one block of prose, without the space between them. */
export function sentencesOf(text: string): Range[] {
  const sentences: Range[] = [];
  let start = 0;
  for (const match of text.matchAll(SENTENCE_END)) {
    const before = text.slice(Math.max(start, match.index - 12), match.index);
    const goesOn = ABBREVIATION.test(before) || GERMAN_ORDINAL.test(before) || LIST_NUMBER.test(before);
    if (match[0].startsWith(".") && goesOn) continue;
    sentences.push(trimRange(text, start, match.index + match[0].length));
    start = match.index + match[0].length;
  }
  sentences.push(trimRange(text, start, text.length));
  return sentences.filter((sentence) => sentence.end > sentence.start);
}

export function trimRange(text: string, start: number, end: number): Range {
  const rest = text.slice(start, end).trimStart();
  const from = end - rest.length;
  return { start: from, end: from + rest.trimEnd().length };
}
