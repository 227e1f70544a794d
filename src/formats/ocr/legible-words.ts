import type { PageWord } from "../page-words.ts";
import type { Line, Word } from "./engine.ts";

/**
 * Clean print scores about 95, and a poor scan or German read as English about 75. Text that is upside down or in an
 * unknown script scores 10 to 35, with single words up to 80.
 */
const LEGIBLE = 55;
export const CERTAIN = 85;

export interface Reading {
  words: PageWord[];
  /** Of the whole page, from 0 to 100. */
  confidence: number;
  keptCharacters: number;
  droppedCharacters: number;
}

/** Judges by the line, since the engine doubts many a number and address that it has read rightly. */
export function legibleWords(lines: Line[]): Reading {
  const all = lines.flatMap((line) => line.words);
  const confidence = confidenceOf(all);
  const kept = lines.filter((line) => isLegible(line, confidence));
  const words = kept.some(hasWord) ? kept.flatMap(wordsOf) : [];
  const keptCharacters = lengthOf(words);
  return { words, confidence, keptCharacters, droppedCharacters: lengthOf(all) - keptCharacters };
}

function isLegible({ words }: Line, pageConfidence: number): boolean {
  const confidence = confidenceOf(words);
  if (pageConfidence < LEGIBLE) return confidence >= CERTAIN && lengthOf(words) >= 8;
  // A table's cell has too few words to make up for one that is doubted.
  const isCell = words.length <= 3 && words.some((word) => /\d/.test(word.text));
  return confidence >= (isCell && pageConfidence >= CERTAIN ? LEGIBLE / 2 : LEGIBLE);
}

/** For what lies between the blocks of a page, which is seldom text. */
export function certainWords(lines: Line[]): PageWord[] {
  const isFigure = ({ words }: Line) => words.some((word) => /\d\d/.test(word.text));
  return lines
    .filter((line) => confidenceOf(line.words) >= CERTAIN && (hasWord(line) || isFigure(line)))
    .flatMap(wordsOf);
}

/** Shapes in a photo or a logo pass for a letter or two. */
function hasWord({ words }: Line): boolean {
  return words.some(({ text, confidence }) => confidence >= 70 && /[\p{L}\d]{3}|\p{Lo}/u.test(text));
}

function lengthOf(words: { text: string }[]): number {
  return words.reduce((sum, word) => sum + word.text.length, 0);
}

export function confidenceOf(words: Word[]): number {
  return words.reduce((sum, word) => sum + word.confidence * word.text.length, 0) / (lengthOf(words) || 1);
}

/** As in a text layer, a word has the height of its line whichever letters it has, and some room around its ink. */
function wordsOf({ words, baseline, rowAttributes: { rowHeight, descenders } }: Line): PageWord[] {
  const slope = (baseline.y1 - baseline.y0) / (baseline.x1 - baseline.x0 || 1);
  return words.flatMap(({ text: read, confidence, bbox }) => {
    const base = baseline.y0 + slope * (bbox.x0 - baseline.x0);
    // A bar that stands on the line is the word "I". One that crosses it is a table's rule.
    const isPronoun = read === "|" && bbox.y1 - base < descenders / 2;
    const text = isPronoun ? "I" : read.trim().replace(/^\||\|$/g, "");
    if (!text || (confidence < LEGIBLE && !/[\p{L}\d]/u.test(text))) return [];
    const [room, bottom] = [0.1 * rowHeight, base + descenders];
    return {
      text,
      left: bbox.x0 - room / 2,
      top: bottom - rowHeight - room,
      right: bbox.x1 + room / 2,
      bottom: bottom + room,
    };
  });
}
