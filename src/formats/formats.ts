import { extname } from "node:path";
import { Problem } from "../errors.ts";
import { LIMITS, MEGABYTE, overLimit } from "./limits.ts";
import type { BundleReader, DocumentReader } from "./reader.ts";

export const TEXT_FORMATS = ["text", "markdown", "html"] as const;
export type TextFormat = (typeof TEXT_FORMATS)[number];

export type Format = {
  /** Completes "it is damaged, or is not". */
  kind: string;
  extensions: string;
  largest: number;
} & ({ document(): Promise<DocumentReader> } | { bundle(): Promise<BundleReader> });

const { textBytes, bundleBytes } = LIMITS;

/** A reader and its libraries are loaded when a file first needs them, and never by the server itself. */
const FORMATS: Format[] = [
  {
    kind: "Markdown",
    extensions: "md markdown mdx",
    largest: textBytes,
    document: async () => (await import("./read-text.ts")).textReader("markdown"),
  },
  {
    kind: "text",
    extensions: "txt text",
    largest: textBytes,
    document: async () => (await import("./read-text.ts")).textReader("text"),
  },
  {
    kind: "HTML",
    extensions: "html htm xhtml",
    largest: textBytes,
    document: async () => (await import("./read-text.ts")).textReader("html"),
  },
  {
    kind: "JSON Lines",
    extensions: "jsonl ndjson",
    largest: bundleBytes,
    bundle: async () => (await import("./json-lines.ts")).readJsonLines,
  },
  {
    kind: "a PDF",
    extensions: "pdf",
    largest: LIMITS.fileBytes,
    document: async () => (await import("./pdf/read-pdf.ts")).readPdf,
  },
  {
    kind: "a spreadsheet",
    extensions: "xlsx xlsm xlsb xls ods csv tsv",
    largest: LIMITS.fileBytes,
    document: async () => (await import("./sheets/read-sheets.ts")).readSheets,
  },
  {
    kind: "an image",
    extensions: "png jpg jpeg jfif tif tiff webp gif bmp",
    largest: LIMITS.fileBytes,
    document: async () => (await import("./ocr/read-image.ts")).readImage,
  },
  {
    kind: "a Word document",
    extensions: "docx docm dotx",
    largest: LIMITS.fileBytes,
    document: async () => (await import("./office/word/read-word.ts")).readWord,
  },
  {
    kind: "a PowerPoint presentation",
    extensions: "pptx pptm ppsx",
    largest: LIMITS.fileBytes,
    document: async () => (await import("./office/slides/read-powerpoint.ts")).readPowerPoint,
  },
  {
    kind: "an OpenDocument text",
    extensions: "odt ott",
    largest: LIMITS.fileBytes,
    document: async () => (await import("./office/open-document/read-open-document.ts")).openDocumentReader("odt"),
  },
  {
    kind: "an OpenDocument presentation",
    extensions: "odp",
    largest: LIMITS.fileBytes,
    document: async () => (await import("./office/open-document/read-open-document.ts")).openDocumentReader("odp"),
  },
  {
    kind: "an EPUB book",
    extensions: "epub",
    largest: LIMITS.fileBytes,
    document: async () => (await import("./office/read-epub.ts")).readEpub,
  },
  {
    kind: "a mail",
    extensions: "eml msg",
    largest: LIMITS.fileBytes,
    document: async () => (await import("./mail/read-mail.ts")).readMail,
  },
  {
    kind: "a web archive",
    extensions: "mht mhtml",
    largest: LIMITS.fileBytes,
    document: async () => (await import("./mail/read-mail.ts")).readWebArchive,
  },
  {
    kind: "a ZIP archive",
    extensions: "zip",
    largest: bundleBytes,
    bundle: async () => (await import("./archive/read-archive.ts")).readArchive,
  },
];

/** What to save a file as, when its own format is not read. */
const SAVE_AS = new Map(
  Object.entries({
    ".doc": ".docx",
    ".rtf": ".docx",
    ".pages": ".docx",
    ".ppt": ".pptx",
    ".key": ".pptx",
    ".numbers": ".xlsx",
  }),
);

const BY_EXTENSION = new Map(
  FORMATS.flatMap((format) => format.extensions.split(/\s+/).map((extension) => [`.${extension}`, format])),
);

export const EXTENSIONS = [...BY_EXTENSION.keys()];

export function isSupported(name: string): boolean {
  return BY_EXTENSION.has(extname(name).toLowerCase());
}

export function whyUnsupported(name: string): string {
  const extension = extname(name).toLowerCase();
  if (SAVE_AS.has(extension)) return `${extension} files are not supported; save it as ${SAVE_AS.get(extension)}`;
  return extension ? `${extension} files are not supported` : "files without an extension are not supported";
}

/** Refuses a file by its name and size, before any of it is read. */
export function formatOf(name: string, size: number): Format {
  const format = BY_EXTENSION.get(extname(name).toLowerCase());
  if (!format) throw new Problem("invalid", whyUnsupported(name));
  if (size > format.largest) throw overLimit("its size is", `${format.largest / MEGABYTE} MB`);
  return format;
}
