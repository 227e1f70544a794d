import { PAGE_SCALE, type WordBox } from "../../../text/document.ts";
import type { DocumentBuilder } from "../../document-builder.ts";
import type { PageWord } from "../../page-words.ts";

export interface WordPage {
  /** Becomes the page's anchor. A picture that has no pages leaves it out. */
  number?: number;
  /** In the words' unit, which may be any. */
  width: number;
  height: number;
  words: PageWord[];
}

/** Adds the pages' text in reading order, and returns where each page's words landed. */
export function layOutPages(builder: DocumentBuilder, pages: WordPage[]): WordBox[][] {
  return pages.map(({ number, width, height, words }) => {
    if (number) builder.moveTo({ page: number });
    if (words.length === 0) return [];
    let start = builder.add({ kind: "paragraph" }, words.map((word) => word.text).join(" "));
    const across = (x: number) => Math.round((x / width) * PAGE_SCALE);
    const down = (y: number) => Math.round((y / height) * PAGE_SCALE);
    return words.map(({ text, left, top, right, bottom }) => {
      start += text.length + 1;
      return [start - text.length - 1, start - 1, across(left), down(top), across(right), down(bottom)];
    });
  });
}
