import type { Reader } from "../../access/reader.ts";
import { Problem } from "../../errors.ts";
import { listGraphs } from "../../sources/graphs.ts";
import type { Store } from "../../store/store.ts";
import type { SuiteCase } from "../suite.ts";

/** As much of the application as suites need. `graph` is the server's. */
export interface SuiteHome {
  store: Store;
  graph: string;
}

export interface StoredSuite {
  id: string;
  graph: string;
  name: string;
  file: string;
  cases: SuiteCase[];
}

/** A suite would give a hidden graph away, so it is hidden with it. */
export async function graphsSeenBy({ store, graph }: SuiteHome, reader: Reader): Promise<(name: string) => boolean> {
  if (reader.kind === "operator") return () => true;
  const seen = new Set((await listGraphs(store.db, reader, graph)).graphs.map(({ name }) => name));
  return (name) => seen.has(name);
}

export async function requireSuite(home: SuiteHome, reader: Reader, id: string): Promise<StoredSuite> {
  const row = await home.store.db
    .selectFrom("evalSuites")
    .select(["id", "graph", "name", "file", "cases"])
    .where("id", "=", id)
    .executeTakeFirst();
  if (!row || !(await graphsSeenBy(home, reader))(row.graph)) throw new Problem("notFound", "There is no such suite.");
  return { ...row, cases: JSON.parse(row.cases) };
}

/** By id or by name. Of several with that name, it prefers one that was uploaded, and then one in the home graph. */
export async function findSuite(home: SuiteHome, reader: Reader, name: string): Promise<StoredSuite | undefined> {
  const isSeen = await graphsSeenBy(home, reader);
  const rows = await home.store.db
    .selectFrom("evalSuites")
    .select(["id", "graph", "file"])
    .where((eb) => eb("id", "=", name).or("name", "=", name))
    .execute();
  let found = rows.filter(({ graph }) => isSeen(graph));
  if (found.some(({ file }) => !file)) found = found.filter(({ file }) => !file);
  if (found.some(({ graph }) => graph === home.graph)) found = found.filter(({ graph }) => graph === home.graph);
  if (found.length > 1) {
    const choices = found.map(({ id, graph }) => `${id} (in ${graph})`).join(", ");
    throw new Problem("conflict", `Several suites are called "${name}". Give the id of one: ${choices}.`);
  }
  return found[0] && requireSuite(home, reader, found[0].id);
}

/** The uploaded suite of that name. */
export async function suiteIdIn(db: Store["db"], graph: string, name: string): Promise<string | undefined> {
  const named = db.selectFrom("evalSuites").where((eb) => eb.and({ graph, name, file: "" }));
  return (await named.select("id").executeTakeFirst())?.id;
}
