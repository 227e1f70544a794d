import { crc32 } from "node:zlib";
import { sha256 } from "../text/hash.ts";
import { wordsOf } from "../text/terms.ts";
import { isWithin } from "./paths.ts";

const PHRASE_WORDS = 3;
const READ_CHARACTERS = 10_000;
/** Fewer phrases than the least could be shared by chance. */
const KEPT_PHRASES = { least: 4, most: 32 };

/** What a folder's source is known again by. */
export interface MarkedSource {
  file: string;
  externalId: string;
  contentHash: string;
  fileIdentity?: string | null;
  text: string;
}

/** Hashes of a source, of which `needed` must recur in another for it to be taken for the same. */
interface MarkSet {
  marks: string[];
  needed: number;
}

export function contentMark(contentHash: string): string {
  return `content:${contentHash}`;
}

export function marksOf(source: MarkedSource): string[] {
  return [...exactMarks(source), ...phraseMarks(source.text)];
}

export function marksToKeep(source: MarkedSource): MarkSet[] {
  const exact = { marks: exactMarks(source), needed: 1 };
  // The lowest hashes are a sample from all over the text.
  const phrases = phraseMarks(source.text).sort().slice(0, KEPT_PHRASES.most);
  if (phrases.length < KEPT_PHRASES.least) return [exact];
  return [exact, { marks: phrases, needed: Math.ceil(phrases.length / 2) }];
}

function exactMarks({ file, externalId, contentHash, fileIdentity }: MarkedSource): string[] {
  // Without the archive's name, which may change.
  const record = isWithin(externalId, file) ? externalId.slice(file.length) : externalId;
  return [contentMark(contentHash), ...(fileIdentity ? [`inode:${sha256(`${fileIdentity} ${record}`)}`] : [])];
}

function phraseMarks(text: string): string[] {
  const words = wordsOf(text.slice(0, READ_CHARACTERS));
  const phrases = words.slice(PHRASE_WORDS - 1).map((_, at) => words.slice(at, at + PHRASE_WORDS).join(" "));
  return [...new Set(phrases.map((phrase) => `phrase:${crc32(phrase).toString(16).padStart(8, "0")}`))];
}
