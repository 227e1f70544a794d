import { EVERYONE } from "../access/reader.ts";
import { batchesOf, type Database } from "../store/store.ts";
import { pathRulesOf, ruleFor } from "./path-readers.ts";
import { ROOT } from "./paths.ts";
import { areSameReaders } from "./reader-lists.ts";
import { readersOf } from "./sharing.ts";
import { contentMark, type MarkedSource, marksOf, marksToKeep } from "./source-marks.ts";

/** Where a source is or was, and who could read it there. */
export interface Predecessor {
  file: string;
  readers: string[];
}

/** Call before a folder's sources are deleted: their restrictions then outlive them, without any of their text. */
export async function keepReaders(trx: Database, collectionId: string, sourceIds: string[]): Promise<void> {
  const rules = await pathRulesOf(trx, collectionId);
  const usual = ruleFor(rules, ROOT).readers;
  const readersById = await readersOf(trx, sourceIds);
  for (const formerId of sourceIds) {
    const readers = readersById.get(formerId) ?? [];
    if (readers.includes(EVERYONE) || (rules.length === 1 && areSameReaders(readers, usual))) continue;
    const source = await trx
      .selectFrom("sources")
      .innerJoin("versions", "versions.id", "sources.versionId")
      .select(["file", "externalId", "contentHash", "fileIdentity", "text"])
      .where("sources.id", "=", formerId)
      .where("collectionId", "=", collectionId)
      .executeTakeFirst();
    if (!source) continue;
    const { file, externalId, contentHash } = source;
    const key = { collectionId, file, externalId, contentHash };
    await trx
      .deleteFrom("keptReaders")
      .where((eb) => eb.or([eb.and(key), eb("formerId", "=", formerId)]))
      .execute();
    const rows = marksToKeep(source).flatMap(({ marks, needed }) =>
      marks.map((mark) => ({ ...key, formerId, mark, needed, readers: JSON.stringify(readers) })),
    );
    await trx.insertInto("keptReaders").values(rows).execute();
  }
}

/**
 * Call before a file of many sources is read again: which of them have moved shows only at its end, and by then they
 * are stored under their new names.
 */
export async function keepOwnReaders(trx: Database, collectionId: string, file: string, ids: string[]): Promise<void> {
  const usual = ruleFor(await pathRulesOf(trx, collectionId), file).readers;
  const readersById = await readersOf(trx, ids);
  const restricted = ids.filter((id) => !areSameReaders(readersById.get(id) ?? [], usual));
  await keepReaders(trx, collectionId, restricted);
}

/** Call once a sync has removed what is gone. */
export async function forgetReadersOfStayers(trx: Database, collectionId: string): Promise<void> {
  await trx
    .deleteFrom("keptReaders")
    .where("collectionId", "=", collectionId)
    .where((eb) => eb.exists(eb.selectFrom("sources").select("id").whereRef("sources.id", "=", "formerId")))
    .execute();
}

/** Readers given to a source supersede those kept for its path and for its text. */
export async function forgetKeptReaders(trx: Database, sourceId: string): Promise<void> {
  const { contentHash, ...place } = await trx
    .selectFrom("sources")
    .select(["collectionId", "file", "externalId", "contentHash"])
    .where("id", "=", sourceId)
    .executeTakeFirstOrThrow();
  await trx
    .deleteFrom("keptReaders")
    .where((eb) => eb.or([eb.and(place), eb.and({ collectionId: place.collectionId, contentHash })]))
    .execute();
}

/** The deleted sources that had this one's path, text or inode, and those of which half recurs in it. */
export async function deletedPredecessors(
  trx: Database,
  collectionId: string,
  source: MarkedSource,
): Promise<{ same: Predecessor[]; similar: Predecessor[] }> {
  const kept = keptIn(trx, collectionId);
  // Marks are costly, and most folders have no use for them.
  if (!(await kept.limit(1).executeTakeFirst())) return { same: [], similar: [] };
  const { file, externalId } = source;
  const atPath = await kept.where((eb) => eb.and({ file, externalId, needed: 1 })).execute();
  const marked = [];
  for (const marks of batchesOf(marksOf(source))) marked.push(await kept.where("mark", "in", marks).execute());
  const { exact = [], phrases = [] } = Object.groupBy(marked.flat(), ({ needed }) =>
    needed === 1 ? "exact" : "phrases",
  );
  const similar = [...Map.groupBy(phrases, ({ formerId }) => formerId).values()].flatMap((rows) =>
    rows.slice(0, 1).filter(({ needed }) => rows.length >= needed),
  );
  return { same: [...atPath, ...exact].map(predecessorOf), similar: similar.map(predecessorOf) };
}

export async function deletedTwins(trx: Database, collectionId: string, contentHash: string): Promise<Predecessor[]> {
  return (await keptIn(trx, collectionId).where("mark", "=", contentMark(contentHash)).execute()).map(predecessorOf);
}

function keptIn(trx: Database, collectionId: string) {
  return trx
    .selectFrom("keptReaders")
    .select(["formerId", "file", "readers", "needed"])
    .where("collectionId", "=", collectionId);
}

function predecessorOf({ file, readers }: { file: string; readers: string }): Predecessor {
  return { file, readers: JSON.parse(readers) };
}
