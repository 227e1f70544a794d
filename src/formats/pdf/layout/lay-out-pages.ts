import type { WordBox } from "../../../text/document.ts";
import type { DocumentBuilder } from "../../document-builder.ts";
import type { Box, PageWord } from "../../page-words.ts";
import { boxAround, heightOf } from "./boxes.ts";
import { type Bookmark, bodySizeOf, findHeadings } from "./headings.ts";
import { hyphenJudge } from "./hyphens.ts";
import { type Line, linesOf, textOf } from "./lines.ts";
import { partsOf } from "./page-parts.ts";
import type { Part } from "./parts.ts";
import { rejoin } from "./rejoin.ts";
import { findRunningLines } from "./running-lines.ts";
import { sheetsOf } from "./upright.ts";
import { PartWriter } from "./write-parts.ts";

export interface WordPage {
  /** Becomes the page's anchor. A picture that has no pages leaves it out. */
  number?: number;
  /** In the words' unit, which may be any. */
  width: number;
  height: number;
  words: PageWord[];
  /** Level and upright strokes, which may be a table's. */
  rules?: Box[];
  /** Comments that lie over the text, and are read after it. */
  notes?: PageWord[][];
  bookmarks?: Bookmark[];
}

/** Adds the pages' text in reading order, and returns where each page's words landed. */
export function layOutPages(builder: DocumentBuilder, pages: WordPage[], advance = () => {}): WordBox[][] {
  const sheets = pages.map(({ words, rules = [], width, height }, page) => {
    const edges = { left: 0, top: 0, right: width, bottom: height };
    const printed = words.filter((word) => word.text && heightOf(word) > 0);
    return sheetsOf(printed, rules, edges).map((sheet) => ({ ...sheet, lines: linesOf(sheet.words, page) }));
  });
  const main = sheets.map(([sheet]) => sheet ?? { lines: [], edges: boxAround([]) });
  const bodySize = bodySizeOf(main.flatMap((sheet) => sheet.lines));
  const running = findRunningLines(main, bodySize);
  const turned = sheets.map((own) => new Set(own.slice(1).flatMap((sheet) => sheet.lines.map(textOf))));

  const asides: Part[][] = [];
  const regions = sheets.flatMap(([first, ...others], page) => {
    advance();
    // A watermark or a stamp in the margin runs another way than the text, and is on the next page too.
    const isStamp = (line: Line) => [page - 1, page + 1].some((near) => turned[near]?.has(textOf(line)));
    const unstamped = others.filter(({ lines }) => lines.length > 3 || !lines.every(isStamp));
    const notes = (pages[page]?.notes ?? []).map((words) => ({
      lines: linesOf(words, page),
      isItem: false,
      column: boxAround(words),
    }));
    asides.push([...unstamped.flatMap(({ lines, rules }) => partsOf(lines, rules).flat()), ...notes]);
    return first
      ? partsOf(
          first.lines.filter((line) => !running.has(line)),
          first.rules,
        )
      : [];
  });
  const flow = rejoin(regions, bodySize);

  const paragraphs = flow.filter((part) => "lines" in part);
  const headings = findHeadings(paragraphs, bodySize, (page) => pages[page]?.bookmarks ?? []);
  const writer = new PartWriter(builder, pages, {
    judgeHyphen: hyphenJudge(pages),
    isMirrored: ({ page, words: [word] }) =>
      !!word?.asScanned &&
      !!sheets[page]?.find((sheet) => (sheet.words[0]?.angle ?? 0) === (word.angle ?? 0))?.isMirrored,
  });
  for (const part of withAsides(flow, asides)) {
    if ("rows" in part) writer.addTable(part);
    else writer.addParagraph(part, headings.get(part));
  }
  return writer.boxes;
}

/** Puts each page's asides after the last part that starts on it. */
function withAsides(parts: Part[], asides: Part[][]): Part[] {
  const byPage = Map.groupBy(parts, (part) => ("lines" in part ? part.lines : part.rows.flat(2))[0]?.page);
  return asides.flatMap((own, page) => [...(byPage.get(page) ?? []), ...own]);
}
