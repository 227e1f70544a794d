import { basename } from "node:path";
import { sql } from "kysely";
import { EVERYONE } from "../access/reader.ts";
import { batchesOf, type Database } from "../store/store.ts";
import { type Collection, ensureCollection, getCollection, pathCollections } from "./collections.ts";
import { namedPathsOf, rememberNamedPath } from "./named-paths.ts";
import { pathRulesOf, ruleFor, setPathReaders } from "./path-readers.ts";
import { heldPath, pathBelow, ROOT } from "./paths.ts";
import { markChanged, revise } from "./revision.ts";

/** A folder or file, as a path below the collection that holds it. */
export interface HeldPath {
  collection: Collection;
  path: string;
}

/** Collections never overlap, so that a file is one source: at most one holds a location. */
export async function findHolder(db: Database, graph: string, location: string): Promise<HeldPath | undefined> {
  for (const collection of await pathCollections(db, graph)) {
    const path = heldPath(collection.location, location);
    if (path !== undefined) return { collection, path };
  }
  return undefined;
}

/** Open to all users until it is given readers. Those then hold until others are given, also for new files. */
export function holdLocation(db: Database, graph: string, location: string, readers?: string[]): Promise<HeldPath> {
  return revise(db, async (trx, revision) => {
    const known = await findHolder(trx, graph, location);
    const given = readers ?? (known ? undefined : await readersAround(trx, graph, location));
    const { collection, path } = known ?? { collection: await addFolder(trx, revision, graph, location), path: ROOT };
    await rememberNamedPath(trx, collection.id, path);
    if (given) await setPathReaders(trx, revision, collection.id, { path, readers: given });
    return { collection: await getCollection(trx, collection.id), path };
  });
}

/** A hidden path is a collection of its own, but starts no more open than the folder around it. */
async function readersAround(trx: Database, graph: string, location: string): Promise<string[] | undefined> {
  const innermostFirst = (await pathCollections(trx, graph)).sort((a, b) => b.location.length - a.location.length);
  for (const collection of innermostFirst) {
    const path = pathBelow(collection.location, location);
    if (path !== undefined) return ruleFor(await pathRulesOf(trx, collection.id), path).readers;
  }
  return undefined;
}

async function addFolder(trx: Database, revision: number, graph: string, location: string): Promise<Collection> {
  const others = await pathCollections(trx, graph);
  const readers = JSON.stringify([EVERYONE]);
  const folder = await ensureCollection(trx, { graph, kind: "path", location, name: basename(location), readers });
  for (const collection of others) {
    const path = heldPath(location, collection.location);
    if (path !== undefined) await absorb(trx, revision, folder.id, { collection, path });
  }
  return folder;
}

/** Moves a collection into the folder around it. Its sources keep their ids, versions and readers. */
async function absorb(trx: Database, revision: number, collectionId: string, inner: HeldPath): Promise<void> {
  const { id, name } = inner.collection;
  // A lone file is listed under its own name.
  const moved = (file: string) => (file === name.normalize() ? inner.path : `${inner.path}/${file}`);

  await rememberNamedPath(trx, collectionId, inner.path);
  for (const path of await namedPathsOf(trx, id)) await rememberNamedPath(trx, collectionId, `${inner.path}/${path}`);
  for (const { path, readers } of await pathRulesOf(trx, id)) {
    // A collection that was never restricted follows the folder from now on.
    if (path === ROOT && readers.includes(EVERYONE)) continue;
    const rule = { path: path === ROOT ? inner.path : `${inner.path}/${path}`, readers: JSON.stringify(readers) };
    await trx
      .insertInto("pathReaders")
      .values({ collectionId, ...rule })
      .execute();
  }
  const sources = await trx.selectFrom("sources").select(["id", "graph"]).where("collectionId", "=", id).execute();
  for (const batch of batchesOf(sources)) await markChanged(trx, revision, batch);
  for (const table of ["sources", "exclusions", "keptReaders"] as const) {
    const files = await trx.selectFrom(table).select("file").distinct().where("collectionId", "=", id).execute();
    for (const { file } of files) {
      // The files in an archive are named after it, and the lines of a JSONL file are not.
      const afterFile = sql`substr("externalId", ${sql.lit([...file].length + 1)})`;
      const isNamedAfterFile = sql`"externalId" = ${file} || ${afterFile} and substr(${afterFile}, 1, 1) in ('', '/')`;
      const externalId = sql<string>`case when ${isNamedAfterFile} then ${moved(file)} || ${afterFile} else "externalId" end`;
      await trx
        .updateTable(table)
        .set({ collectionId, file: moved(file), externalId })
        .where("collectionId", "=", id)
        .where("file", "=", file)
        .execute();
    }
  }
  await trx.deleteFrom("collections").where("id", "=", id).execute();
}
