import { Problem } from "../errors.ts";
import type { Document } from "../text/document.ts";

export interface Content {
  document: Document;
  /** The date that the document states, in ISO form if it could be read. */
  date?: string;
}

export interface NamedDocument extends Content {
  externalId: string;
}

export interface Omission {
  name: string;
  reason: string;
}

/** A document in a file, what is wrong with one part of the file and that part's id, or a part that was left out. */
export type FileEntry = NamedDocument | { problem: string; id?: string } | { skipped: Omission };

/** A file, with what a reader may ask of whoever runs it. */
export interface OpenFile {
  /** With its folders, and the archives that it lies in. */
  name: string;
  bytes: Uint8Array;
  /** Made from the name, for a document that states no title. */
  fallbackTitle: string;
  /** Call after each page, sheet or part: a reader that shows no progress for minutes is stopped. */
  advance(): void;
  /** Tells the user about a part that could not be read, when the rest could. */
  leaveOut(part: string, reason: string): void;
  /** Counts bytes that are about to be unpacked, and throws once the whole file is past its limit. */
  countUnpacked(bytes: number): void;
  /** Counts a file that lies inside this one, and throws once there are too many at all depths together. */
  countFile(): void;
  /** Call before an inner file is unpacked. False if it is to be passed over. */
  enter(name: string): Promise<boolean>;
  /** Reads a file that lies inside this one. Throws as `readFileEntries` does. */
  readInner(name: string, bytes: Uint8Array): AsyncIterable<FileEntry>;
}

/** Reads a file that is one document. A `Problem` names the cause, and anything else thrown is taken for damage. */
export type DocumentReader = (file: OpenFile) => Content | Promise<Content>;

/** Reads a file that holds many. */
export type BundleReader = (file: OpenFile) => Iterable<FileEntry> | AsyncIterable<FileEntry>;

export const NO_TEXT = "it holds no text";

/** Thrown by a reader for a sound file that should not be indexed. The message is the reason. */
export class LeftOut extends Error {}

export function encrypted(): Problem {
  return new Problem("invalid", "it is encrypted; save a copy without the password");
}
