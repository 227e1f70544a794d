import { stripVTControlCharacters } from "node:util";
import sniffHtmlEncoding from "html-encoding-sniffer";
import { storable } from "../text/storable.ts";
import { decode, encodingOf } from "./decode.ts";
import type { TextFormat } from "./formats.ts";
import { readHtml } from "./html.ts";
import { readMarkdown } from "./markdown.ts";
import { readPlainText } from "./plain-text.ts";
import type { Content, DocumentReader } from "./reader.ts";

export function readText(format: TextFormat, content: string, fallbackTitle: string): Content {
  const text = storable(stripVTControlCharacters(content)).replace(/\r\n?/g, "\n").normalize();
  if (format === "markdown") return readMarkdown(text, fallbackTitle);
  return { document: (format === "html" ? readHtml : readPlainText)(text, fallbackTitle) };
}

export function textReader(format: TextFormat): DocumentReader {
  return ({ bytes, fallbackTitle }) =>
    readText(format, (format === "html" ? decodeHtml : decode)(bytes), fallbackTitle);
}

function decodeHtml(bytes: Uint8Array): string {
  return decode(bytes, sniffHtmlEncoding(bytes, { defaultEncoding: encodingOf(bytes) }));
}
