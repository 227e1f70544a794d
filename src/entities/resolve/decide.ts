import type { UserReader } from "../../access/reader.ts";
import { recordAudit } from "../../audit/audit-log.ts";
import { Problem } from "../../errors.ts";
import { revise } from "../../sources/revision.ts";
import { type Database, now } from "../../store/store.ts";
import type { SeenNames } from "./count-merges.ts";
import type { Decision } from "./rulings.ts";
import { decisionsOf } from "./verdicts.ts";

/** Every admin reads the audit log, so it holds no name. */
const DONE = { merge: "Merged two names", split: "Split a name off", apart: "Kept two names apart" };

/** Returns the decision's id. */
export async function decide(
  db: Database,
  admin: UserReader,
  { graph, view }: SeenNames,
  { kind, firstKey, secondKey }: Omit<Decision, "id">,
): Promise<number> {
  if (!view.hasKey(firstKey) || !view.hasKey(secondKey))
    throw new Problem("notFound", "There is no such name in the sources that you may read.");
  const { keys } = view.groupOf(firstKey);
  if (kind === "split" && keys.length === 1) throw new Problem("conflict", "This name is not joined to any other.");
  if (kind !== "split" && keys.includes(secondKey)) {
    const advice = kind === "apart" ? " Split one of them off instead." : "";
    throw new Problem("conflict", `These names are already one entity.${advice}`);
  }
  return revise(db, async (trx) => {
    const { id } = await trx
      .insertInto("nameDecisions")
      .values({ graph, kind, firstKey, secondKey, email: admin.email, at: now() })
      .returning("id")
      .executeTakeFirstOrThrow();
    await recordAudit(trx, admin, { kind: "entities", subject: `decision:${id}`, detail: DONE[kind] });
    return id;
  });
}

/** Those whose names the reader can see, the newest first. */
export async function visibleDecisions(db: Database, { graph, view }: SeenNames) {
  return (await decisionsOf(db, graph)).filter((one) => view.hasKey(one.firstKey) && view.hasKey(one.secondKey));
}

export async function undoDecision(db: Database, admin: UserReader, seen: SeenNames, id: number): Promise<void> {
  const decision = (await visibleDecisions(db, seen)).find((one) => one.id === id);
  if (!decision) throw new Problem("notFound", "There is no such decision.");
  await revise(db, async (trx) => {
    await trx.deleteFrom("nameDecisions").where("id", "=", id).execute();
    const detail = `Undid: ${DONE[decision.kind]}`;
    await recordAudit(trx, admin, { kind: "entities", subject: `decision:${id}`, detail });
  });
}
