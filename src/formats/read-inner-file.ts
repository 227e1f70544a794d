import { messageOf, Problem } from "../errors.ts";
import { formatOf, holdsMany, isSupported, whyUnsupported } from "./formats.ts";
import type { FileEntry, OpenFile } from "./reader.ts";

export interface InnerFile {
  name: string;
  size: number;
  /** Not called for a file that is refused by its name or size. */
  bytes(): Uint8Array | Promise<Uint8Array>;
}

/** The entries of a file in an archive or a mail, with ids that start with its name. Its failure is one of them. */
export async function* readInnerFile(outer: OpenFile, { name, size, bytes }: InnerFile): AsyncGenerator<FileEntry> {
  if (!isSupported(name)) return yield { skipped: { name, reason: whyUnsupported(name) } };
  if (!(await outer.enter(name))) return;
  // An archive's members are named after it already, and the lines of JSONL are not.
  const below = (id: string) => (id === name || /\.zip$/i.test(name) ? id : `${name}/${id}`);
  try {
    formatOf(name, size);
    for await (const entry of outer.readInner(name, await bytes())) {
      if ("skipped" in entry) yield entry;
      else if ("problem" in entry) yield { problem: entry.problem, id: entry.id && below(entry.id) };
      else yield { ...entry, externalId: below(entry.externalId) };
    }
  } catch (error) {
    const problem = error instanceof Problem ? error.message : `it is damaged (${messageOf(error)})`;
    yield { problem, id: holdsMany(name) ? undefined : name };
  }
}
