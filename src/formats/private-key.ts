import type { FileEntry } from "./reader.ts";

/** The opening line must be followed by the key itself, so that a manual may show the form. In JSON a break is `\n`. */
const PRIVATE_KEY =
  /-----BEGIN [A-Z\d ]{0,20}PRIVATE KEY(?: BLOCK)?-----.{0,200}?[A-Za-z\d+/]{60}|PuTTY-User-Key-File-\d:.{0,2000}?Private-Lines: \d+.{0,20}?[A-Za-z\d+/]{40}|AGE-SECRET-KEY-1[A-Z\d]{58}/s;

/** Goes by the text that would be stored, so it holds for every format. A line of JSONL is left out alone. */
export function withoutPrivateKey(fileName: string, entry: FileEntry): FileEntry {
  if (!("document" in entry) || !PRIVATE_KEY.test(entry.document.text)) return entry;
  const name = entry.externalId === fileName ? fileName : `${fileName}: ${entry.externalId}`;
  return { skipped: { name, reason: "it holds a private key" } };
}
