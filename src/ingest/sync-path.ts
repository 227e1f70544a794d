import { availableParallelism } from "node:os";
import { Problem } from "../errors.ts";
import type { JobContext } from "../jobs/worker.ts";
import type { Collection } from "../sources/collections.ts";
import { forgetReadersOfStayers, keepOwnReaders, keepReaders } from "../sources/kept-readers.ts";
import { exclusionsOf } from "../sources/manage-sources.ts";
import { namedPathsOf } from "../sources/named-paths.ts";
import { isWithin } from "../sources/paths.ts";
import { forgetFile, knownFilesOf, rememberFolder, sourcesByFile } from "../sources/synced-files.ts";
import type { Database } from "../store/store.ts";
import type { ReadingSettings } from "./reading/messages.ts";
import { type IngestReport, SourceWriter } from "./source-writer.ts";
import { beginFile, type FolderSync, hasChanged } from "./sync-file.ts";
import { walk } from "./walk.ts";

/** Some file systems keep times to 2 seconds, so a younger file could change again and look the same. */
const SETTLED_AFTER_MS = 2000;
const FILES_AT_ONCE = Math.min(4, availableParallelism());

/** Makes the collection's sources match what is at its path. */
export async function syncPath(
  db: Database,
  collection: Collection,
  reading: ReadingSettings,
  job: Pick<JobContext, "signal" | "report">,
): Promise<IngestReport & { collectionId: string }> {
  const settledBefore = Date.now() - SETTLED_AFTER_MS;
  const listing = await walk(collection.location, await namedPathsOf(db, collection.id));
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

  const known = await knownFilesOf(db, collection.id);
  const exclusions = Map.groupBy(await exclusionsOf(db, collection.id), (exclusion) => exclusion.file);
  const writer = new SourceWriter(db, collection, job.signal);
  const { report } = writer;
  report.skipped = listing.skipped;
  report.failed = [...listing.failed];

  const present = new Set(listing.files.map((file) => file.name));
  const gone = [...new Set([...stored.keys(), ...known.keys()])].filter(
    (name) => !present.has(name) && !listing.failed.some((failure) => isWithin(name, failure.name)),
  );
  const sourceIdsOf = (name: string) => stored.get(name)?.map((source) => source.id) ?? [];
  // Restrictions are kept first, for files under new names to find. Sources go last, so that their vectors are reused.
  for (const name of gone) await writer.add((trx) => keepReaders(trx, collection.id, sourceIdsOf(name)));

  const isLoneFile = listing.files[0]?.path === collection.location;
  const sync: FolderSync = {
    collectionId: collection.id,
    writer,
    reading,
    signal: job.signal,
    settledBefore,
    isLoneFile,
  };
  const files = listing.files.map((file) => ({
    ...file,
    sources: stored.get(file.name) ?? [],
    excluded: new Set(exclusions.get(file.name)?.map((exclusion) => exclusion.externalId)),
    known: known.get(file.name),
  }));
  const changedBundles = files.filter(
    (file) => file.sources.some(({ externalId }) => externalId !== file.name) && hasChanged(sync, file),
  );
  for (const { name } of changedBundles)
    await writer.add((trx) => keepOwnReaders(trx, collection.id, name, sourceIdsOf(name)));

  const begun: (() => Promise<void>)[] = [];
  for (let done = 0; done < files.length; done++) {
    job.report(done, files.length);
    for (const file of files.slice(done + begun.length, done + FILES_AT_ONCE)) begun.push(beginFile(sync, file));
    await begun.shift()?.();
  }

  for (const name of gone) {
    await writer.add((trx) => forgetFile(trx, collection.id, name));
    await writer.remove(sourceIdsOf(name));
  }
  if (changedBundles.length > 0) await writer.add((trx) => forgetReadersOfStayers(trx, collection.id));
  await writer.flush();
  return { ...report, collectionId: collection.id };
}
