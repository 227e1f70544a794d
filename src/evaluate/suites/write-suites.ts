import { randomUUID } from "node:crypto";
import type { z } from "zod";
import type { Reader } from "../../access/reader.ts";
import { type AuditEvent, recordAudit } from "../../audit/audit-log.ts";
import { invalidInput, Problem } from "../../errors.ts";
import { type Database, lock, now } from "../../store/store.ts";
import { storable } from "../../text/storable.ts";
import { type NewCase, newCase, type SuiteCase } from "../suite.ts";
import { requireSuite, type SuiteHome } from "./find-suites.ts";
import { MOST_CASES } from "./shapes.ts";

const LONGEST_NAME = 200;

export interface NewSuite {
  graph: string;
  name: string;
  cases: SuiteCase[];
}

export function auditEval(db: Database, reader: Reader, event: Omit<AuditEvent, "id" | "at" | "kind" | "email">) {
  const actor = reader.kind === "user" ? reader : { id: reader.kind, email: reader.kind };
  return recordAudit(db, actor, { kind: "eval", ...event });
}

/** Returns its id. With `replace`, a suite of that name takes these cases and keeps its runs. */
export async function saveSuite(db: Database, suite: NewSuite, { replace = false } = {}): Promise<string> {
  const row = rowOf(suite, "");
  const saved = await db
    .insertInto("evalSuites")
    .values(row)
    .onConflict((conflict) => {
      const sameName = conflict.columns(["graph", "name", "file"]);
      return replace ? sameName.doUpdateSet(columnsOf(suite.cases)) : sameName.doNothing();
    })
    .returning("id")
    .executeTakeFirst();
  if (!saved) throw new Problem("conflict", `There is already a suite called "${row.name}". Choose another name.`);
  return saved.id;
}

/** Returns the id of the suite of that name, which starts empty if it is new. */
export async function ensureSuite(db: Database, graph: string, name: string): Promise<string> {
  const { id } = await db
    .insertInto("evalSuites")
    .values(rowOf({ graph, name, cases: [] }, ""))
    .onConflict((conflict) => conflict.columns(["graph", "name", "file"]).doUpdateSet({ name }))
    .returning("id")
    .executeTakeFirstOrThrow();
  return id;
}

/** Keeps a file's runs together, and apart from any uploaded suite of the same name. */
export async function mirrorSuiteFile({ store }: SuiteHome, file: string, suite: NewSuite): Promise<string> {
  const row = rowOf(suite, file);
  return store.db.transaction().execute(async (db) => {
    await lock({ ...store, db }, "suites");
    const known = await db
      .updateTable("evalSuites")
      .set({ name: row.name, ...columnsOf(suite.cases) })
      .where((eb) => eb.and({ graph: suite.graph, file }))
      .returning("id")
      .executeTakeFirst();
    if (!known) await db.insertInto("evalSuites").values(row).execute();
    return known?.id ?? row.id;
  });
}

/** Without an id of its own, the case gets one. */
export async function addCase(home: SuiteHome, reader: Reader, suiteId: string, given: NewCase): Promise<SuiteCase> {
  const { data, error } = newCase.safeParse(given);
  if (error) throw invalidInput(error);
  const added = { ...data, id: data.id || `case-${randomUUID().slice(0, 8)}` };
  await editCases(home, reader, suiteId, (cases) => [...cases, added]);
  return added;
}

/** With no replacement, the case is removed. */
export function replaceCase(
  home: SuiteHome,
  reader: Reader,
  { id: suiteId, caseId }: { id: string; caseId: string },
  replacement?: z.output<typeof newCase>,
): Promise<void> {
  return editCases(home, reader, suiteId, (cases) => {
    if (!cases.some(({ id }) => id === caseId)) throw new Problem("notFound", "The suite has no such case.");
    return cases.flatMap((one) => (one.id !== caseId ? one : replacement ? { ...replacement, id: caseId } : []));
  });
}

/** Its runs go with it. */
export async function deleteSuite(home: SuiteHome, reader: Reader, id: string): Promise<void> {
  const { name } = await requireSuite(home, reader, id);
  await home.store.db.deleteFrom("evalSuites").where("id", "=", id).execute();
  await auditEval(home.store.db, reader, { subject: `eval-suite:${id}`, detail: `Deleted "${name}"` });
}

async function editCases(home: SuiteHome, reader: Reader, id: string, edit: (cases: SuiteCase[]) => SuiteCase[]) {
  await home.store.db.transaction().execute(async (db) => {
    const store = { ...home.store, db };
    await lock(store, "suites");
    const { file, cases } = await requireSuite({ graph: home.graph, store }, reader, id);
    if (file) throw new Problem("conflict", "This suite mirrors a file, so its cases are edited there.");
    await db
      .updateTable("evalSuites")
      .set(columnsOf(edit(cases)))
      .where("id", "=", id)
      .execute();
  });
}

function rowOf({ graph, name: given, cases }: NewSuite, file: string) {
  const name = storable(given).trim();
  if (!name || name.length > LONGEST_NAME)
    throw new Problem("invalid", `A suite needs a name of up to ${LONGEST_NAME} characters.`);
  return { id: randomUUID(), graph, name, file, createdAt: now(), ...columnsOf(cases) };
}

function columnsOf(cases: SuiteCase[]) {
  if (cases.length > MOST_CASES)
    throw new Problem("tooLarge", `A suite may have up to ${MOST_CASES} cases, and this has ${cases.length}.`);
  for (const [id, namesakes] of Map.groupBy(cases, (one) => one.id))
    if (namesakes.length > 1) throw new Problem("invalid", `Several cases have the id "${id}". Give each its own.`);
  return { cases: JSON.stringify(cases), caseCount: cases.length, updatedAt: now() };
}
