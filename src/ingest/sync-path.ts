import { readFile } from "node:fs/promises";
import { Problem } from "../errors.ts";
import { formatOf } from "../formats/formats.ts";
import { readFileEntries } from "../formats/read-file.ts";
import type { FileEntry } from "../formats/reader.ts";
import type { JobContext } from "../jobs/worker.ts";
import type { Collection } from "../sources/collections.ts";
import { keepReaders } from "../sources/kept-readers.ts";
import { exclusionsOf } from "../sources/manage-sources.ts";
import { isWithin } from "../sources/paths.ts";
import { fingerprintsOf, forgetFile, rememberFile, rememberFolder, sourcesByFile } from "../sources/synced-files.ts";
import type { Database } from "../store/store.ts";
import { type IngestReport, SourceWriter } from "./source-writer.ts";
import { describeFileError, type FoundFile, identityOf, walk } from "./walk.ts";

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
    let hasNamelessDamage = false;
    // Inodes are used again, so without a time of birth they identify nothing.
    const fileIdentity = stats.birthtimeMs > 0 ? identityOf(stats) : undefined;
    for (const entry of await entriesOf(file)) {
      if ("problem" in entry) {
        report.failed.push({ name, reason: entry.problem });
        if (entry.id === undefined) hasNamelessDamage = true;
        else seen.add(entry.id.normalize());
      } else if ("skipped" in entry) {
        report.skipped.push(entry.skipped);
      } else if (entry.document.blocks.length === 0) {
        report.skipped.push({ name: entry.externalId, reason: "it holds no text" });
      } else if (!excluded.has(entry.externalId)) {
        seen.add(entry.externalId.normalize());
        await writer.save(entry, { file: name, fileIdentity, url: null, modifiedAt: stats.mtime.toISOString() });
      }
    }
    const absent = before.filter((source) => !seen.has(source.externalId));
    if (hasNamelessDamage) {
      // What a damaged file no longer shows may be in the damaged part, so it stays.
      const reason = `not removed, because it may be in a part of ${name} whose id cannot be read`;
      for (const { externalId } of absent) if (externalId !== name) report.skipped.push({ name: externalId, reason });
    } else {
      await writer.remove(absent.map((source) => source.id));
    }
    if (report.failed.length > failuresBefore) return;
    if (stats.ctimeMs < settledBefore) await writer.add((trx) => rememberFile(trx, collection.id, name, fingerprint));
  }

  const present = new Set(listing.files.map((file) => file.name));
  const gone = [...new Set([...stored.keys(), ...fingerprints.keys()])].filter(
    (name) => !present.has(name) && !listing.failed.some((failure) => isWithin(name, failure.name)),
  );
  const sourceIdsOf = (name: string) => stored.get(name)?.map((source) => source.id) ?? [];
  // Restrictions are kept first, for files under new names to find. Sources go last, so that their vectors are reused.
  for (const name of gone) await writer.add((trx) => keepReaders(trx, collection.id, sourceIdsOf(name)));

  for (const [done, file] of listing.files.entries()) {
    job.report(done, listing.files.length);
    await syncFile(file);
  }

  for (const name of gone) {
    await writer.add((trx) => forgetFile(trx, collection.id, name));
    await writer.remove(sourceIdsOf(name));
  }
  await writer.flush();
  return report;
}

async function entriesOf({ name, path, stats }: FoundFile): Promise<Iterable<FileEntry>> {
  try {
    formatOf(name, stats.size);
    return await Array.fromAsync(readFileEntries(name, await readFile(path)));
  } catch (error) {
    return [{ problem: describeFileError(error) }];
  }
}
