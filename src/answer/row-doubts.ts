import { asksForFigure, isOfOneTable, isSpelledOut, isTelling, lackedBy, type RowMatch } from "../search/match-rows.ts";
import { trailOf } from "../sources/chunk.ts";
import { MONTH, withDatesSpelled } from "../text/months.ts";
import { withShortFormsSpelled } from "../text/short-forms.ts";
import { type QuestionWord, wordsOf } from "../text/terms.ts";
import { DAY_NAMES } from "../text/weekdays.ts";
import { askedCells } from "./cell-claims.ts";

export const DOUBTS = {
  several: "Several rows fit the question, and there may be more.",
  computed: "The question compares or adds up rows, and this only quotes them.",
  lacking: "The row lacks something that the question specifies.",
  partly: "The question gives only part of the row's name.",
  columns: "Several columns fit the question.",
};

const FEWEST_WORDS_OF_PROSE = 12;
const COMPUTES = new Set(
  `highest lowest largest smallest biggest cheapest longest shortest earliest latest oldest newest best worst most least
  top higher lower larger smaller cheaper more less fewer above below over under before after since until between average
  total sum altogether combined difference not except without`.split(/\s+/),
);
const DENIES = /n['’]t\b/i;
/** Capitals after the first word, and anything with a digit. */
const SPECIFIC = /(?<=\s)\p{Lu}[\p{L}\d]+|\S*\d\S*/gu;
/** The "yearly" of "the yearly price", where the table has a monthly one. */
const QUALIFIER = /(?<=\b(?:the|an?) )([\p{L}-]+) (\p{L}+)/giu;
/** 2000 is more often an amount. */
export const YEAR = /\b(?:19|20)(?!00|50)\d\d\b/;
const PERIODS = [
  YEAR,
  new RegExp(String.raw`\b${MONTH}`, "i"),
  new RegExp(String.raw`\b(?:${DAY_NAMES.join("|")})\b`, "i"),
  /\bq[1-4]\b/i,
];
const ASKS_FOR_NO_CELL = /^(?:why|whose|is|are|was|were|do|does|did|has|have|can|should)\b/i;
const ASKS_FOR_NO_FIGURE = /^(?:who|when|where)\b/i;
const EARNINGS = /\b(?:revenue|sales|income|turnover|profit|earnings)/i;

/** What a row says of its subject: its headings, its column names and its dates. */
function labelsOf({ parts }: RowMatch): string {
  const labels = parts.flatMap(({ chunk, cells }) => [
    trailOf(chunk.title, { ...chunk, units: [] }),
    ...cells.flatMap(({ name, value }, at) => (at === 0 || withDatesSpelled(value) !== value ? [name, value] : name)),
  ]);
  return withShortFormsSpelled(labels.join("\n"));
}

/** Whether the cell asked for is empty, or the row is for other years, months or days than the question's. */
export function lacksAnswer(row: RowMatch): boolean {
  const asked = askedCells(row);
  if (asked.length > 0 && asked.every(({ value }) => !value)) return true;
  return PERIODS.some((period) => {
    const isAmong = (words: QuestionWord[]) => words.some(({ word }) => period.test(word));
    if (!isAmong(row.missing) || isAmong(row.held)) return false;
    // "Monday to Friday" and "from 2024" cover more than they name.
    const span = new RegExp(
      `(?:${period.source}(?: ?[-–—] ?| to )|(?:from|since|until|through) )${period.source}`,
      "i",
    );
    const labels = labelsOf(row);
    return period.test(labels) && !span.test(labels);
  });
}

/** Why this row may not be the answer, however well it reads as one. `rows` are all that were retrieved. */
export function doubtAbout(row: RowMatch, rows: RowMatch[], question: string): string | undefined {
  // A row that is found by a sentence in it is prose, which the models judge well.
  if (row.naming.some(({ value }) => value.split(" ").length >= FEWEST_WORDS_OF_PROSE)) return undefined;
  const lacks = (words: Set<string>) => lackedBy(row).some(({ word }) => words.has(word));
  if (lacks(COMPUTES) || DENIES.test(question)) return DOUBTS.computed;
  const keys = rows
    .filter((other) => isOfOneTable(other, row))
    .flatMap(({ naming }) => naming.flatMap(({ isSpelled, inValue }) => (isSpelled ? inValue : [])));
  const specific = wordsOf(question.match(SPECIFIC)?.join(" ") ?? "");
  const qualifiers = question
    .toLowerCase()
    .matchAll(QUALIFIER)
    .flatMap(([, qualifier = "", noun]) => (row.held.some(({ word }) => word === noun) ? [qualifier] : []));
  if (lacks(new Set([...specific, ...qualifiers, ...keys.map(({ word }) => word)]))) return DOUBTS.lacking;
  if (row.naming.length > 0 && !isSpelledOut(row)) return DOUBTS.partly;
  return undefined;
}

/** Whether the question spells out this row and one of its columns, and asks for no more than that cell. */
export function isPlainLookUp(row: RowMatch, question: string): boolean {
  const [cell, ...others] = askedCells(row);
  if (!cell || others.length > 0 || ASKS_FOR_NO_CELL.test(question)) return false;
  const first = row.parts[0]?.cells[0];
  // The 5 of "on 5 March" may be found as a quantity.
  const isStrayFigure = ({ name, value, inName }: typeof cell) =>
    /^\d{1,3}$/.test(value) && inName.length === 0 && name !== first?.name;
  if (row.naming.some((one) => !one.isSpelled || isStrayFigure(one))) return false;

  const unsaid = row.missing.filter((one) => isTelling(one) || asksForFigure(one)).map(({ word }) => word);
  if (ASKS_FOR_NO_FIGURE.test(question)) return unsaid.length === 0;
  const isMoney = /\p{Sc}/u.test(cell.name + cell.value);
  // "Cost" is answered by an amount of money that was not earned, and perhaps not by a bare figure.
  const isImplied = (word: string) =>
    word === "much" || (word === "many" ? !isMoney : isMoney && !EARNINGS.test(labelsOf(row)));
  return lackedBy(row).length === 0 && unsaid.every(isImplied);
}
