import type { Range } from "../text/document.ts";
import { labelRow } from "../text/table.ts";
import { jsonFields } from "./json-fields.ts";
import { sentencesByLine } from "./split-claims.ts";

/** A sentence, row or field of a source. */
export interface SourceSentence extends Range {
  /** A position in the list of sources. */
  source: number;
  /** As it reads on its own. */
  text: string;
  /** The title, heading or keys that it stands under. */
  context: string;
  /** A field that is true, false or null. */
  flag?: { name: string; value: boolean | null };
  isField?: boolean;
}

/** Text without punctuation is cut into pieces that the entailment model can read. */
const PIECE = /\S.{0,400}(?=\s|$)|\S{1,400}/gs;
const LONGEST_CONTEXT = 120;

/** Of prose, Markdown or JSON. */
export function sentencesOfSource(text: string, source: number): SourceSentence[] {
  const sentences = jsonFields(text, piecesOf) ?? proseSentences(text);
  return sentences.map((sentence) => ({ ...sentence, source }));
}

function piecesOf(text: string): Range[] {
  return sentencesByLine(text).flatMap(({ start, end }) =>
    [...text.slice(start, end).matchAll(PIECE)].map(({ 0: piece, index }) => ({
      start: start + index,
      end: start + index + piece.length,
    })),
  );
}

function proseSentences(text: string): Omit<SourceSentence, "source">[] {
  let heading = "";
  let listOpener = "";
  let tableHeader: string | undefined;
  return piecesOf(text).flatMap((range) => {
    const written = text.slice(range.start, range.end).replace(/\*\*|__|`/g, "");
    const before = text.slice(Math.max(0, range.start - 8), range.start);
    if (!/[\p{L}\p{N}]/u.test(written)) return [];
    const isRow = written.startsWith("|");
    if (/(?:^|\n)[^-*+•\d]*$/.test(before) && /\n *$/.test(before)) listOpener = "";
    const sentence = {
      ...range,
      text: isRow && tableHeader ? labelRow(written, tableHeader) : written,
      context: `${heading} ${listOpener}`.trim(),
    };
    tableHeader = isRow ? (tableHeader ?? written) : undefined;
    if (/# $/.test(before)) [heading, listOpener] = [written.slice(0, LONGEST_CONTEXT), ""];
    else if (written.endsWith(":")) listOpener = written.slice(-LONGEST_CONTEXT);
    return sentence;
  });
}
