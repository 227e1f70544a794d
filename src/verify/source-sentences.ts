import type { Range } from "../text/document.ts";
import { labelRow } from "../text/table.ts";
import { jsonFields } from "./json-fields.ts";
import { piecesOf, sentencesByLine } from "./split-claims.ts";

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
  /** Of a field that is not cut into sentences. `owner` is the name of its record, where that is one of a list. */
  entry?: { label: string; value: string; owner: string | undefined };
}

const LONGEST_CONTEXT = 120;

/** Of prose, Markdown or JSON. */
export function sentencesOfSource(given: string, source: number): SourceSentence[] {
  // A space in place of the byte order mark keeps the offsets.
  const text = given.replace(/^\uFEFF/, " ");
  const sentences = jsonFields(text, shortSentencesOf) ?? proseSentences(text);
  return sentences.map((sentence) => ({ ...sentence, source }));
}

function shortSentencesOf(text: string): Range[] {
  return sentencesByLine(text).flatMap((sentence) => piecesOf(text, sentence));
}

function proseSentences(text: string): Omit<SourceSentence, "source">[] {
  let heading = "";
  let listOpener = "";
  let tableHeader: string | undefined;
  return shortSentencesOf(text).flatMap((range) => {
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
