import type { DocumentBuilder } from "../document-builder.ts";
import { MARKS, withoutMarks } from "./marks.ts";

/** Text that stands beside a document's body. */
export interface Asides {
  /** The paragraphs of all headers and footers. */
  margins: string[];
  comments: { author: string; text: string }[];
}

const PAGE_WORDS = "page|pg|p|seite|s|p[aá]gina|p[aá]g|sida|side|sivu|strona|strana|стр|страница|第";
const COUNT = `(\\d{1,5}|(?<!\\p{L})[ivxlc]{1,7})?${MARKS.page}`;
/** "Page 3 of 9" and "3/9". */
const PAGE_NUMBER = new RegExp(
  `((?<!\\p{L})(${PAGE_WORDS})[.:]? ?)?${COUNT}( ?(\\p{L}{1,3}|/) ?${COUNT})?( ?(页|ページ|(\\| )?p ?a ?g ?e\\b))?`,
  "giu",
);
const SEPARATORS = /^[ |·•–—-]{1,9}|[ |·•–—-]{1,9}$/g;

export function appendAsides(builder: DocumentBuilder, { margins, comments }: Asides): void {
  const lines = margins.map((line) => tidy(tidy(line).replace(PAGE_NUMBER, " ")).replace(SEPARATORS, ""));
  appendSection(builder, "Headers and footers", [...new Set(lines.map(withoutMarks))]);
  const remarks = comments
    .filter(({ text }) => text.trim())
    .map(({ author, text }) => withoutMarks(tidy(`Comment${author && ` by ${author}`}: ${text}`)));
  appendSection(builder, "Comments", remarks);
}

function appendSection(builder: DocumentBuilder, heading: string, lines: string[]): void {
  const worded = lines.filter((line) => /[\p{L}\d]/u.test(line));
  if (worded.length > 0) builder.add({ kind: "heading", level: 1 }, heading);
  for (const line of worded) builder.add({ kind: "paragraph" }, line);
}

function tidy(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}
