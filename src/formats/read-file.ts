import { isUtf8 } from "node:buffer";
import { extname, parse } from "node:path";
import { Problem } from "../errors.ts";
import type { Document } from "../text/document.ts";
import { storable } from "../text/storable.ts";
import { readHtml } from "./html.ts";
import { readJsonLines } from "./json-lines.ts";
import { readMarkdown } from "./markdown.ts";
import { readPlainText } from "./plain-text.ts";

export interface NamedDocument {
  externalId: string;
  document: Document;
  /** The date that the document states, in ISO form if it could be read. */
  date?: string;
}

/** A document in a file, or what is wrong with one part of the file, and that part's id if it can be read. */
export type FileEntry = NamedDocument | { problem: string; id?: string };

export const TEXT_FORMATS = ["text", "markdown", "html"] as const;
export type TextFormat = (typeof TEXT_FORMATS)[number];

export const MEGABYTE = 2 ** 20;
export const LARGEST_DOCUMENT = 20 * MEGABYTE;
const LARGEST_JSON_LINES = 400 * MEGABYTE;

const FORMATS: Record<string, TextFormat | "jsonl"> = {
  ".md": "markdown",
  ".markdown": "markdown",
  ".mdx": "markdown",
  ".txt": "text",
  ".text": "text",
  ".html": "html",
  ".htm": "html",
  ".jsonl": "jsonl",
  ".ndjson": "jsonl",
};

export const EXTENSIONS = Object.keys(FORMATS);

export function isSupported(name: string): boolean {
  return extname(name).toLowerCase() in FORMATS;
}

/** Refuses a file by its name and size, before any of it is read. */
export function formatOf(name: string, size: number): TextFormat | "jsonl" {
  const format = FORMATS[extname(name).toLowerCase()];
  if (!format) throw new Problem("invalid", `this type of file is not supported (${EXTENSIONS.join(", ")} are)`);
  const limit = format === "jsonl" ? LARGEST_JSON_LINES : LARGEST_DOCUMENT;
  if (size > limit) throw new Problem("tooLarge", `it is larger than the limit of ${limit / MEGABYTE} MB`);
  return format;
}

export function readFileEntries(name: string, bytes: Uint8Array): Iterable<FileEntry> {
  const format = formatOf(name, bytes.length);
  const content = decode(bytes);
  if (format === "jsonl") return readJsonLines(content);
  return [{ externalId: name, ...readText(format, content, parse(name).name.replace(/[-_]+/g, " ")) }];
}

export function readText(
  format: TextFormat,
  content: string,
  fallbackTitle: string,
): Omit<NamedDocument, "externalId"> {
  const text = storable(content).replace(/\r\n?/g, "\n");
  if (format === "markdown") return readMarkdown(text, fallbackTitle);
  return { document: (format === "html" ? readHtml : readPlainText)(text, fallbackTitle) };
}

export function decode(bytes: Uint8Array): string {
  if (bytes.includes(0) || !isUtf8(bytes)) throw new Problem("invalid", "it is not UTF-8 text; save it as UTF-8");
  return new TextDecoder().decode(bytes);
}
