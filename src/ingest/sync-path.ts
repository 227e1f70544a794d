import { readFile } from "node:fs/promises";
import { Problem } from "../errors.ts";
import { type FileEntry, formatOf, readFileEntries } from "../formats/read-file.ts";
import type { JobContext } from "../jobs/worker.ts";
import type { Collection } from "../sources/collections.ts";
import { exclusionsOf } from "../sources/manage-sources.ts";
import { fingerprintsOf, forgetFile, rememberFile, rememberFolder, sourcesByFile } from "../sources/synced-files.ts";
import type { Database } from "../store/store.ts";
import { type IngestReport, SourceWriter } from "./source-writer.ts";
import { describeFileError, type FoundFile, walk } from "./walk.ts";

/** Some file systems keep times to 2 seconds, so a younger file could change again and look the same. */
const SETTLED_AFTER_MS = 2000;

/** Makes the collection's sources match what is at its path. */
export async function syncPath(
  db: Database,
  collection: Collection,
  job: Pick<JobContext, "signal" | "report">,
): Promise<IngestReport> {
  const settledBefore = Date.now() - SETTLED_AFTER_MS;
  const listing = await walk(collection.location);
  const stored = await sourcesByFile(db, collection.id);
  // An unmounted disk leaves an empty folder at the path, but not the same folder.
  if (stored.size > 0 && listing.files.length === 0 && listing.identity !== collection.identity) {
    throw new Problem(
      "invalid",
      `${collection.location} is now a different, empty folder: is its disk mounted? Nothing was removed. ` +
        `If its sources are meant to go, run: tracepilot remove "${collection.location}"`,
    );
  }

  if (listing.identity !== collection.identity) await rememberFolder(db, collection.id, listing.identity);

  const fingerprints = await fingerprintsOf(db, collection.id);
  const exclusions = Map.groupBy(await exclusionsOf(db, collection.id), (exclusion) => exclusion.file);
  const writer = new SourceWriter(db, collection, job.signal);
  const { report } = writer;
  report.skipped = listing.skipped;
  report.failed = [...listing.failed];

  async function syncFile(file: FoundFile): Promise<void> {
    const { name, stats } = file;
    const before = stored.get(name) ?? [];
    const excluded = new Set(exclusions.get(name)?.map((exclusion) => exclusion.externalId));
    for (const externalId of excluded) {
      report.skipped.push({ name: externalId, reason: "removed from TracePilot; ingest --restore brings it back" });
    }
    const fingerprint = `${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}`;
    if (fingerprints.get(name) === fingerprint) {
      report.unchanged += before.length;
      return;
    }

    const failuresBefore = report.failed.length;
    const seen = new Set<string>();
    for (const entry of await entriesOf(file)) {
      if ("problem" in entry) {
        report.failed.push({ name, reason: entry.problem });
      } else if (entry.document.blocks.length === 0) {
        report.skipped.push({ name: entry.externalId, reason: "it holds no text" });
      } else if (!excluded.has(entry.externalId)) {
        seen.add(entry.externalId.normalize());
        await writer.save(entry, { file: name, url: null, modifiedAt: stats.mtime.toISOString() });
      }
    }
    // What a damaged file no longer shows may be in the damaged part, so it stays.
    if (report.failed.length > failuresBefore) return;
    await writer.remove(before.filter((source) => !seen.has(source.externalId)).map((source) => source.id));
    if (stats.ctimeMs < settledBefore) await writer.add((trx) => rememberFile(trx, collection.id, name, fingerprint));
  }

  for (const [done, file] of listing.files.entries()) {
    job.report(done, listing.files.length);
    await syncFile(file);
  }

  const present = new Set(listing.files.map((file) => file.name));
  for (const name of new Set([...stored.keys(), ...fingerprints.keys()])) {
    if (present.has(name) || listing.failed.some((failure) => `${name}/`.startsWith(`${failure.name}/`))) continue;
    await writer.add((trx) => forgetFile(trx, collection.id, name));
    await writer.remove(stored.get(name)?.map((source) => source.id) ?? []);
  }
  await writer.flush();
  return report;
}

async function entriesOf({ name, path, stats }: FoundFile): Promise<Iterable<FileEntry>> {
  try {
    formatOf(name, stats.size);
    return readFileEntries(name, await readFile(path));
  } catch (error) {
    return [{ problem: describeFileError(error) }];
  }
}
