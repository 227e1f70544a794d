import { cellsOfUnit, trailOf } from "../sources/chunk.ts";
import type { StoredChunk } from "../sources/read-sources.ts";
import type { Unit } from "../text/document.ts";
import type { NamedCell } from "../text/table.ts";
import type { QuestionWord } from "../text/terms.ts";
import { finderOf } from "./find-in-cell.ts";

/** "What did hosting cost in March?" asks for a figure, in a table that need not say "cost" anywhere. */
const ASKS_FOR_FIGURE = /^(?:costs?|price[ds]?|spend|spent|pay|paid|charged?|much|many|amount|value)$/;
/** A longer cell is prose, which mentions things without being named by them. */
const LONGEST_KEY = 160;
/** Japanese is matched by pairs of characters, and a pair with hiragana is mostly grammar. */
const FILLER = /^(?:find|show|give|tell|look|up|please|work(?:s|ing)?)$|[\p{Script=Hiragana}何]/u;
/** In "How much may we spend?" it is no month. */
const MAY_AS_VERB = /(?<!\b(?:in|for|of|during|from|to|and) )\bmay\b(?! \d)|^May (?:I|we)\b/;

export interface MatchedCell extends NamedCell {
  /** The question's words in its value, and in its column's name. */
  inValue: QuestionWord[];
  inName: QuestionWord[];
  /** Higher the more of the value, and of the name, the question spells out. */
  valueFit: number;
  nameFit: number;
  /** Whether the question gives all of the value, as "York" does not of "New York". */
  isSpelled: boolean;
}

/** A whole row, or one piece of a row that is too long for a chunk. */
export interface RowPart {
  chunk: StoredChunk;
  unit: Unit;
  cells: MatchedCell[];
}

export interface RowMatch {
  parts: RowPart[];
  /** The cells by which the question names this row. */
  naming: MatchedCell[];
  /** The question's words that are neither in the row, nor in its column names and headings. */
  missing: QuestionWord[];
  held: QuestionWord[];
  fit: number;
}

export function asksForFigure({ word }: QuestionWord): boolean {
  return ASKS_FOR_FIGURE.test(word);
}

/** Whether a row must hold this word to be the one that is meant. */
export function isTelling(word: QuestionWord): boolean {
  return !asksForFigure(word) && !FILLER.test(word.word);
}

/** The telling words of the question that the row does not hold. */
export function lackedBy({ missing }: RowMatch): QuestionWord[] {
  return missing.filter(isTelling);
}

export function hasKey({ naming }: RowMatch): boolean {
  return naming.some(({ value }) => value.length <= LONGEST_KEY);
}

export function isSpelledOut({ naming }: RowMatch): boolean {
  return naming.some(({ isSpelled }) => isSpelled);
}

/** As far as their source and headings tell. */
export function isOfOneTable(a: RowMatch, b: RowMatch): boolean {
  const placeOf = ({ parts: [part] }: RowMatch) => `${part?.chunk.versionId} ${part?.chunk.headingPath}`;
  return placeOf(a) === placeOf(b);
}

export function hasRows({ units }: StoredChunk): boolean {
  return units.some(({ kind }) => kind === "row");
}

/**
 * The rows that the question names by a value, best first. Keywords and models score a chunk as a whole, and cannot
 * tell "Brass hinge 40" from a chunk with a brass bolt, a steel hinge and a quantity of 40.
 */
export function matchRows(chunks: StoredChunk[], question: string, words: QuestionWord[]): RowMatch[] {
  return compareRows(chunks, question, words)
    .filter(({ naming }) => naming.length > 0)
    .sort(byMatch);
}

/** Every row of the chunks, with what it holds of the question. */
export function compareRows(chunks: StoredChunk[], question: string, allWords: QuestionWord[]): RowMatch[] {
  const words = allWords.filter(({ word }) => word !== "may" || !MAY_AS_VERB.test(question));
  const find = finderOf(question, words);
  const parts = chunks.flatMap((chunk) =>
    chunk.units
      .filter(({ kind }) => kind === "row")
      .map((unit): RowPart => {
        const cells = cellsOfUnit(chunk, unit).map((cell) => {
          const { found: inValue, fit: valueFit, isSpelled } = find(cell.value, chunk.language);
          const { found: inName, fit: nameFit } = find(cell.name, chunk.language);
          return { ...cell, inValue, inName, valueFit, nameFit, isSpelled };
        });
        return { chunk, unit, cells };
      }),
  );
  const placed = new Set(
    parts.flatMap(({ cells }) => cells.flatMap(({ value, inName }) => (inName.length > 0 ? value : []))),
  );
  // "Who is off on Thursday?" does not name the row of someone who is off on Monday.
  const mayName = ({ value, inName }: MatchedCell, at: number) => at === 0 || inName.length > 0 || !placed.has(value);
  const rows = Map.groupBy(parts, ({ chunk, unit }) => `${chunk.versionId} ${unit.block}`);
  return [...rows.values()].map((parts) => {
    const cells = parts.flatMap((part) => part.cells).filter(mayName);
    const naming = namingCells(cells);
    const held = new Set([
      ...cells.flatMap(({ inValue, inName }) => [...inValue, ...inName]),
      ...parts.flatMap(({ chunk }) => find(trailOf(chunk.title, { ...chunk, units: [] }), chunk.language).found),
    ]);
    const fit = naming.reduce((sum, { valueFit }) => sum + valueFit, 0);
    return { parts, naming, missing: words.filter((word) => !held.has(word)), held: [...held], fit };
  });
}

export function byMatch(a: RowMatch, b: RowMatch): number {
  return lackedBy(a).length - lackedBy(b).length || b.fit - a.fit;
}

/** Each adds a word. A word that names a column picks no row, unless it is a cell's whole value, as "Total" is. */
function namingCells(cells: MatchedCell[]): MatchedCell[] {
  const inNames = new Set(cells.flatMap(({ inName }) => inName));
  const taken = new Set<QuestionWord>();
  const naming: MatchedCell[] = [];
  const holding = cells.filter(({ inValue }) => inValue.length > 0);
  for (const cell of holding.sort((a, b) => b.valueFit - a.valueFit)) {
    const picksRow = (word: QuestionWord) => cell.valueFit >= 1 || (isTelling(word) && !inNames.has(word));
    if (!cell.inValue.some((word) => !taken.has(word) && picksRow(word))) continue;
    naming.push(cell);
    for (const word of cell.inValue) taken.add(word);
  }
  return naming;
}
