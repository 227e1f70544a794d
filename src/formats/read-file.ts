import { parse } from "node:path";
import { messageOf, Problem } from "../errors.ts";
import { type Format, formatOf } from "./formats.ts";
import { LIMITS, MEGABYTE, overLimit } from "./limits.ts";
import { withoutPrivateKey } from "./private-key.ts";
import { type FileEntry, LeftOut, type Omission, type OpenFile } from "./reader.ts";

const enterAll: OpenFile["enter"] = async () => true;

/**
 * The documents in a file. Throws a `Problem` that names the cause when the file cannot be read. This runs other
 * people's parsers on other people's files, so the server calls it only through `ingest/reading/`.
 * `enterMember` is asked about each member of an archive, but not about the parts of one document.
 */
export function readFileEntries(
  name: string,
  bytes: Uint8Array,
  advance = () => {},
  enterMember = enterAll,
): AsyncIterable<FileEntry> {
  let unpacked = 0;
  function countUnpacked(size: number): void {
    unpacked += size;
    if (unpacked > LIMITS.unpackedBytes)
      throw overLimit("its unpacked size is", `${LIMITS.unpackedBytes / MEGABYTE} MB`);
  }

  let files = 0;
  function countFile(): void {
    if (++files > LIMITS.packedFiles) throw overLimit("its number of files is", LIMITS.packedFiles);
  }

  async function* read(
    name: string,
    bytes: Uint8Array,
    depth: number,
    enterOuter: OpenFile["enter"],
  ): AsyncGenerator<FileEntry> {
    if (depth > LIMITS.depth) throw overLimit("its nesting in other files is", `${LIMITS.depth} levels`);
    const format = formatOf(name, bytes.length);
    const enter = "bundle" in format ? enterOuter : enterAll;
    const omissions: Omission[] = [];
    const file: OpenFile = {
      name,
      bytes,
      fallbackTitle: parse(name).name.replace(/[-_]+/g, " "),
      advance,
      leaveOut: (part, reason) => omissions.push({ name: `${name}: ${part}`, reason }),
      countUnpacked,
      countFile,
      enter,
      readInner: (innerName, innerBytes) => read(innerName, innerBytes, depth + 1, enter),
    };
    try {
      let isEmpty = true;
      for await (const entry of entriesIn(file, format)) {
        isEmpty = false;
        yield withoutPrivateKey(name, entry);
      }
      if (isEmpty) yield { externalId: name, document: { title: "", text: "", blocks: [], links: [] } };
    } catch (cause) {
      if (cause instanceof LeftOut) return yield { skipped: { name, reason: cause.message } };
      if (cause instanceof Problem) throw cause;
      throw new Problem("invalid", `it is damaged, or is not ${format.kind} (${messageOf(cause).slice(0, 200)})`, {
        cause,
      });
    }
    for (const skipped of omissions) yield { skipped };
  }

  return read(name, bytes, 0, enterMember);
}

async function* entriesIn(file: OpenFile, format: Format): AsyncGenerator<FileEntry> {
  if (file.bytes.length === 0) return;
  if ("bundle" in format) yield* (await format.bundle())(file);
  else yield { externalId: file.name, ...(await (await format.document())(file)) };
}
