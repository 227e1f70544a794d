import type { Database } from "../store/store.ts";
import { isWithin, ROOT } from "./paths.ts";
import { admitsAll, areSameReaders } from "./reader-lists.ts";
import { readersOf, replaceReaders } from "./sharing.ts";

/** The readers given for a collection, or for a folder or file inside it. */
export interface PathRule {
  path: string;
  readers: string[];
}

/** Innermost first, and so the collection's own last. */
export async function pathRulesOf(db: Database, collectionId: string): Promise<PathRule[]> {
  const rows = await db
    .selectFrom("pathReaders")
    .select(["path", "readers"])
    .where("collectionId", "=", collectionId)
    .unionAll(
      db
        .selectFrom("collections")
        .select((eb) => [eb.cast<string>(eb.val(ROOT), "text").as("path"), "readers"])
        .where("id", "=", collectionId),
    )
    .execute();
  return rows
    .map(({ path, readers }): PathRule => ({ path, readers: JSON.parse(readers) }))
    .sort((a, b) => b.path.length - a.path.length);
}

export function ruleFor(rules: PathRule[], file: string): PathRule {
  return rules.find((rule) => isWithin(file, rule.path)) ?? { path: ROOT, readers: [] };
}

/** Call within `revise`. What was given for a path further in holds, and so does the restriction of one source. */
export async function setPathReaders(
  trx: Database,
  revision: number,
  collectionId: string,
  { path, readers }: PathRule,
): Promise<void> {
  const rules = await pathRulesOf(trx, collectionId);
  const former = ruleFor(rules, path);
  if (former.path === path && areSameReaders(former.readers, readers)) return;
  const given = { readers: JSON.stringify(readers) };
  if (path === ROOT) {
    await trx.updateTable("collections").set(given).where("id", "=", collectionId).execute();
  } else {
    await trx
      .insertInto("pathReaders")
      .values({ collectionId, path, ...given })
      .onConflict((conflict) => conflict.columns(["collectionId", "path"]).doUpdateSet(given))
      .execute();
  }

  const follows = ({ file, externalId }: { file: string; externalId: string }, present: string[]) =>
    (file === path && externalId === path) ||
    (isWithin(file, path) && ruleFor(rules, file) === former && admitsAll(present, former.readers));
  const sources = await trx
    .selectFrom("sources")
    .select(["id", "graph", "file", "externalId"])
    .where("collectionId", "=", collectionId)
    .execute();
  const present = await readersOf(
    trx,
    sources.map((source) => source.id),
  );
  const following = sources.filter((source) => follows(source, present.get(source.id) ?? []));
  await replaceReaders(trx, revision, following, readers);

  const kept = await trx
    .selectFrom("keptReaders")
    .select(["formerId", "file", "externalId", "readers"])
    .distinct()
    .where("collectionId", "=", collectionId)
    .execute();
  for (const { formerId } of kept.filter((one) => follows(one, JSON.parse(one.readers)))) {
    await trx.updateTable("keptReaders").set(given).where("formerId", "=", formerId).execute();
  }
}
