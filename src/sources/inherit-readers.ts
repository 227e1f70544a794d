import { EVERYONE } from "../access/reader.ts";
import type { Database } from "../store/store.ts";
import { deletedPredecessors, deletedTwins, type Predecessor } from "./kept-readers.ts";
import { type PathRule, pathRulesOf, ruleFor } from "./path-readers.ts";
import { ROOT } from "./paths.ts";
import { areSameReaders, commonReaders } from "./reader-lists.ts";
import { readersOf } from "./sharing.ts";
import type { MarkedSource } from "./source-marks.ts";

/** A text with more copies than this is boilerplate, and comparing them all would take quadratic time. */
const MOST_TWINS = 50;

/** Those of its path, unless it was restricted before it was moved, copied or deleted. */
export async function readersOfNewFile(trx: Database, collectionId: string, source: MarkedSource): Promise<string[]> {
  const rules = await pathRulesOf(trx, collectionId);
  const usual = ruleFor(rules, source.file).readers;
  const limitsOf = (predecessors: Predecessor[]) => predecessors.flatMap((one) => limitsFrom(one, source.file, rules));
  const { same, similar } = await deletedPredecessors(trx, collectionId, source);
  const limits = limitsOf([...same, ...(await twinsOf(trx, collectionId, source.contentHash))]);
  if (limits.length > 0) return commonReaders(limits);
  // A similar file may be another from the same template, so the likeness can only take readers away.
  return commonReaders([usual, ...limitsOf(similar)]);
}

/** Undefined, unless a restricted file has been moved over this one. */
export async function readersOfChangedFile(
  trx: Database,
  collectionId: string,
  source: MarkedSource & { id: string },
): Promise<string[] | undefined> {
  const predecessors = await deletedTwins(trx, collectionId, source.contentHash);
  if (predecessors.length === 0) return undefined;
  const rules = await pathRulesOf(trx, collectionId);
  const limits = predecessors.flatMap((predecessor) => limitsFrom(predecessor, source.file, rules));
  if (limits.length === 0) return undefined;
  const present = (await readersOf(trx, [source.id])).get(source.id) ?? [];
  return commonReaders(areSameReaders(present, ruleFor(rules, source.file).readers) ? limits : [present, ...limits]);
}

function limitsFrom({ file, readers }: Predecessor, destination: string, rules: PathRule[]): string[][] {
  const [from, to] = [ruleFor(rules, file), ruleFor(rules, destination)];
  const hasOwnReaders = !areSameReaders(readers, from.readers);
  if (from === to) return hasOwnReaders ? [readers] : [];
  if (readers.includes(EVERYONE)) return [];
  if (to.path === ROOT) return [readers];
  return hasOwnReaders ? [readers, to.readers] : [];
}

async function twinsOf(trx: Database, collectionId: string, contentHash: string): Promise<Predecessor[]> {
  const twins = await trx
    .selectFrom("sources")
    .select(["id", "file"])
    .where("collectionId", "=", collectionId)
    .where("contentHash", "=", contentHash)
    .limit(MOST_TWINS)
    .execute();
  const readers = await readersOf(
    trx,
    twins.map((twin) => twin.id),
  );
  return twins.map(({ id, file }) => ({ file, readers: readers.get(id) ?? [] }));
}
