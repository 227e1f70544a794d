import { revise } from "../../sources/revision.ts";
import type { Schema } from "../../store/schema.ts";
import { batchesOf, type Database } from "../../store/store.ts";
import type { Pair } from "./candidates.ts";
import { Rulings } from "./rulings.ts";

export type Verdict = Schema["nameVerdicts"];

export const encodePair = (pair: Pair): string =>
  JSON.stringify(pair.map(({ key, label, type }) => ({ key, label, type })));
export const decodePair = (stored: string): Pair => JSON.parse(stored);

/** The most similar first. */
export function verdictsOf(db: Database, graph: string, outcome?: Verdict["outcome"]): Promise<Verdict[]> {
  return db
    .selectFrom("nameVerdicts")
    .selectAll()
    .where((eb) => eb.and({ graph, outcome }))
    .orderBy("similarity", "desc")
    .orderBy("pair")
    .execute();
}

/** The newest first. */
export function decisionsOf(db: Database, graph: string) {
  return db.selectFrom("nameDecisions").selectAll().where("graph", "=", graph).orderBy("id", "desc").execute();
}

export async function loadRulings(db: Database, graph: string): Promise<Rulings> {
  const matches = [];
  for (const tier of ["embedding", "model"] as const) {
    for (const { pair, similarity } of await verdictsOf(db, graph, tier)) {
      const [short, full] = decodePair(pair);
      matches.push({ short, full, tier, similarity });
    }
  }
  return new Rulings(matches, await decisionsOf(db, graph));
}

export async function saveVerdicts(db: Database, verdicts: Verdict[]): Promise<void> {
  for (const batch of batchesOf(verdicts)) {
    await revise(db, (trx) =>
      trx
        .insertInto("nameVerdicts")
        .values(batch)
        .onConflict((conflict) =>
          conflict.columns(["graph", "pair"]).doUpdateSet((eb) => ({
            embedder: eb.ref("excluded.embedder"),
            similarity: eb.ref("excluded.similarity"),
            outcome: eb.ref("excluded.outcome"),
            failures: eb.ref("excluded.failures"),
          })),
        )
        .execute(),
    );
  }
}

export async function deleteRulings(
  db: Database,
  graph: string,
  { pairs, decisionIds }: { pairs: string[]; decisionIds: number[] },
): Promise<void> {
  if (pairs.length + decisionIds.length === 0) return;
  await revise(db, async (trx) => {
    for (const batch of batchesOf(pairs))
      await trx.deleteFrom("nameVerdicts").where("graph", "=", graph).where("pair", "in", batch).execute();
    for (const batch of batchesOf(decisionIds))
      await trx.deleteFrom("nameDecisions").where("id", "in", batch).execute();
  });
}
