import { cellsOfUnit, trailOf } from "../sources/chunk.ts";
import type { StoredChunk } from "../sources/read-sources.ts";
import type { Unit } from "../text/document.ts";
import { withDatesSpelled } from "../text/months.ts";
import type { NamedCell } from "../text/table.ts";
import { type QuestionWord, termsOf } from "../text/terms.ts";

/** "What did hosting cost in March?" asks for a figure, in a table that need not say "cost" anywhere. */
const ASKS_FOR_FIGURE = /^(?:costs?|price[ds]?|spend|spent|pay|paid|charged?|much|many|amount|value)$/;
/** The 17 of "$17.62" names nothing. */
const DECIMAL = /^\P{L}{0,3}?\d[\d,]*\.\d\d?[^\p{L}\d.]*$/u;
/** A longer cell is prose, which mentions things without being named by them. */
const LONGEST_KEY = 160;
const FILLER = /^(?:find|show|give|tell|look|up|please)$/;

export interface MatchedCell extends NamedCell {
  /** The question's words in its value, and in its column's name. */
  inValue: QuestionWord[];
  inName: QuestionWord[];
  /** Higher the more of the value, and of the name, the question spells out. */
  valueFit: number;
  nameFit: number;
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
  fit: number;
}

export function asksForFigure({ word }: QuestionWord): boolean {
  return ASKS_FOR_FIGURE.test(word);
}

/** Whether a row must hold this word to be the one that is meant. */
export function isTelling(word: QuestionWord): boolean {
  return !asksForFigure(word) && !FILLER.test(word.word);
}

export function hasKey({ naming }: RowMatch): boolean {
  return naming.some(({ value }) => value.length <= LONGEST_KEY);
}

export function hasRows({ units }: StoredChunk): boolean {
  return units.some(({ kind }) => kind === "row");
}

/**
 * The rows that the question names by a value, best first. Keywords and models score a chunk as a whole, and cannot
 * tell "Brass hinge 40" from a chunk with a brass bolt, a steel hinge and a quantity of 40.
 */
export function matchRows(chunks: StoredChunk[], question: string, words: QuestionWord[]): RowMatch[] {
  const find = finderOf(question, words);
  const parts = chunks.flatMap((chunk) =>
    chunk.units
      .filter(({ kind }) => kind === "row")
      .map((unit): RowPart => {
        const cells = cellsOfUnit(chunk, unit).map((cell) => {
          const [value, name] = [find(cell.value, chunk.language), find(cell.name, chunk.language)];
          return { ...cell, inValue: value.found, inName: name.found, valueFit: value.fit, nameFit: name.fit };
        });
        return { chunk, unit, cells };
      }),
  );
  const rows = Map.groupBy(parts, ({ chunk, unit }) => `${chunk.versionId} ${unit.block}`);
  return [...rows.values()]
    .flatMap((parts) => {
      const cells = parts.flatMap((part) => part.cells);
      const naming = namingCells(cells);
      if (naming.length === 0) return [];
      const held = new Set([
        ...cells.flatMap(({ inValue, inName }) => [...inValue, ...inName]),
        ...parts.flatMap(({ chunk }) => find(trailOf(chunk.title, { ...chunk, units: [] }), chunk.language).found),
      ]);
      const fit = naming.reduce((sum, { valueFit }) => sum + valueFit, 0);
      return { parts, naming, missing: words.filter((word) => !held.has(word)), fit };
    })
    .sort(byMatch);
}

export function byMatch(a: RowMatch, b: RowMatch): number {
  return a.missing.filter(isTelling).length - b.missing.filter(isTelling).length || b.fit - a.fit;
}

/** Each adds a word. A word that names a column picks no row, unless it is a cell's whole value, as "Total" is. */
function namingCells(cells: MatchedCell[]): MatchedCell[] {
  const inNames = new Set(cells.flatMap(({ inName }) => inName));
  const taken = new Set<QuestionWord>();
  const naming: MatchedCell[] = [];
  for (const cell of cells.filter(({ inValue }) => inValue.length > 0).sort((a, b) => b.valueFit - a.valueFit)) {
    const picksRow = (word: QuestionWord) => cell.valueFit >= 1 || (isTelling(word) && !inNames.has(word));
    if (!cell.inValue.some((word) => !taken.has(word) && picksRow(word))) continue;
    naming.push(cell);
    for (const word of cell.inValue) taken.add(word);
  }
  return naming;
}

/** Finds the question's words in a text, and remembers it: names and many values recur in every row. */
function finderOf(question: string, words: QuestionWord[]) {
  const known = new Map<string, { found: QuestionWord[]; fit: number }>();
  return (text: string, language: string) => {
    const key = `${language} ${text}`;
    let result = known.get(key);
    if (!result) {
      const all = termsOf(withDatesSpelled(text), language);
      const terms = new Set(DECIMAL.test(text) ? all.slice(0, 1) : all);
      const found = words.filter((word) => word.terms.some((term) => terms.has(term)));
      result = { found, fit: found.length > 0 ? fitOf(text, question, found.length, language) : 0 };
      known.set(key, result);
    }
    return result;
  };
}

/** "Widget" fits a question about it better than "Widget Pro" does, and "Widget 12" better than "Widget" and "12". */
function fitOf(text: string, question: string, found: number, language: string): number {
  // Stop words count here, for the sake of "Plan A".
  const own = new Set(termsOf(text, language));
  const shared = Math.max(found, own.intersection(new Set(termsOf(question, language))).size);
  return shared ** 3 / Math.max(shared, own.size);
}
