import { distinctNames } from "../distinct-names.ts";
import { LONGEST_EXTERNAL_ID, overLimit } from "../limits.ts";
import { readInnerFile } from "../read-inner-file.ts";
import type { FileEntry, OpenFile } from "../reader.ts";
import { whySkipped } from "../skipped-names.ts";
import { openZip, unpack } from "../zip.ts";
import { membersOf } from "./member-paths.ts";

/** What macOS adds to an archive, unseen by whoever made it. */
const MAC_METADATA = /^(__MACOSX$|\.DS_Store$|\._)/;

/** Each member is a document of its own. Only one is unpacked at a time. */
export async function* readArchive(file: OpenFile): AsyncGenerator<FileEntry> {
  const distinctName = distinctNames();
  // An inner archive or a line of JSONL could still give the id of a member.
  const distinctId = distinctNames();
  const skippedPaths = new Set<string>();
  for (const { packed, segments } of membersOf(await openZip(file))) {
    file.countFile();
    file.advance();
    if (segments.some((segment) => MAC_METADATA.test(segment))) continue;
    const reasons = segments.map(whySkipped);
    const skippedAt = reasons.findIndex(Boolean);
    const reason = reasons[skippedAt] ?? (packed.symlink ? "it is a link" : undefined);
    if (reason) {
      const name = [file.name, ...segments.slice(0, skippedAt + 1 || undefined)].join("/");
      if (!skippedPaths.has(name)) yield { skipped: { name, reason } };
      skippedPaths.add(name);
      continue;
    }

    const path = distinctName(segments.join("/"));
    const member = { name: `${file.name}/${path}`, size: packed.uncompressedSize, bytes: () => unpack(packed) };
    for await (const entry of readInnerFile(file, member)) {
      if ("skipped" in entry) yield entry;
      else if ("problem" in entry) yield { ...entry, problem: `${path}: ${entry.problem}` };
      else if (entry.externalId.length <= LONGEST_EXTERNAL_ID)
        yield { ...entry, externalId: distinctId(entry.externalId) };
      else {
        const { message } = overLimit("its path is", `${LONGEST_EXTERNAL_ID} characters`);
        yield { problem: `${path.slice(0, 100)}…: ${message}`, id: entry.externalId };
      }
    }
  }
}
