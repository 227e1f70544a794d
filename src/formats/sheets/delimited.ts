import Papa from "papaparse";
import { cellCounter, type Grid, type GridRow, oneLine, withoutEmptyEnd } from "./grid.ts";

/** The likelier first, where two fit equally: a comma is the one most often found inside a value. */
const DELIMITERS = ["\t", ";", "|", ","];
const SAMPLE = { characters: 200_000, records: 100 };
/** Excel obeys such a first line, and does not show it. */
const SEPARATOR_LINE = /^"?sep=([^\n\w"])"?[,;\t]*\n/i;
const DECIMAL_COMMA = /(?<=[;\t|][-+(€$£ ]{0,3}\d[\d. ]{0,20}),(?=\d+[ %€)]{0,2}(?:[;\t|]|$))/gm;

/** Values stay as they were typed. `usual` is the delimiter that the file's name suggests. */
export function gridOfDelimited(content: string, usual: string): Grid {
  const whole = content.replace(/\r\n?/g, "\n");
  const stated = SEPARATOR_LINE.exec(whole);
  const text = whole.slice(stated?.[0].length);
  const delimiter = stated?.[1] ?? delimiterOf(text.trimStart().slice(0, SAMPLE.characters), usual);

  const rows: GridRow[] = [];
  const count = cellCounter();
  let number = 0;
  Papa.parse<string[]>(withSoundQuotes(text, delimiter), {
    delimiter,
    newline: "\n",
    // Its fast mode splits the whole text into lines first, and so would refuse a huge file late.
    fastMode: false,
    step: ({ data }) => {
      const cells = withoutEmptyEnd(data.map(oneLine));
      number++;
      count(cells);
      if (cells.length > 0) rows.push({ number, cells });
    },
  });
  return { rows };
}

/** The one that gives the most records the same width. Papa Parse's own guess is misled by titles and decimal commas. */
function delimiterOf(sample: string, usual: string): string {
  const scores = DELIMITERS.map((delimiter) => {
    const text = withSoundQuotes(delimiter === "," ? sample.replace(DECIMAL_COMMA, ".") : sample, delimiter);
    const records = Papa.parse<string[]>(text, { delimiter, newline: "\n", skipEmptyLines: "greedy" }).data;
    const widths = records.slice(0, SAMPLE.records).map((record) => record.length);
    const split = widths.filter((width) => width > 1);
    const alike = Math.max(
      0,
      ...Map.groupBy(split, (width) => width)
        .values()
        .map((group) => group.length),
    );
    // In a file of one column, a few values may hold a semicolon.
    return split.length < 2 && widths.length > 2 ? 0 : split.length + alike;
  });
  const best = Math.max(...scores);
  return best === 0 ? usual : (DELIMITERS[scores.indexOf(best)] ?? usual);
}

/**
 * A quote that opens a value and is not closed at a value's end, as in `"Big" box`, is part of that value. A parser
 * would read on to the next closing quote, many rows later. Spaces around a quoted value go too.
 */
function withSoundQuotes(text: string, delimiter: string): string {
  if (!text.includes('"')) return text;
  const ends = String.raw`\u{${delimiter.charCodeAt(0).toString(16)}}\n`;
  const value = new RegExp(`(?<![^${ends}]) *(?:("[^"]*(?:""[^"]*)*") *(?![^${ends}])|("[^${ends}]*))`, "gu");
  return text.replace(value, (_, sound?: string, stray = "") => sound ?? `"${stray.replaceAll('"', '""')}"`);
}
