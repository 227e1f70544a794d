import { readFileSync } from "node:fs";
import { join, sep } from "node:path";
import { z } from "zod";
import { OPERATOR, type UserReader } from "../access/reader.ts";
import { recordAudit } from "../audit/audit-log.ts";
import { PACKAGE_ROOT } from "../config/package.ts";
import { readSuiteFile } from "../evaluate/suite-file.ts";
import { suiteIdIn } from "../evaluate/suites/find-suites.ts";
import { deleteSuite, saveSuite } from "../evaluate/suites/write-suites.ts";
import { enqueueSync } from "../ingest/ingest-jobs.ts";
import { holderOf, openPath } from "../ingest/open-path.ts";
import { type Collection, deleteCollection, listCollections, pathCollections } from "../sources/collections.ts";
import { leaveGraph } from "../sources/graphs.ts";
import { clearExclusions } from "../sources/manage-sources.ts";
import { hasSources } from "../sources/read-sources.ts";
import type { Database } from "../store/store.ts";
import { suggestion } from "../studio/shapes.ts";
import type { App } from "./app.ts";

export const DEMO_GRAPH = "fernhollow-demo";
const SUITE = "Golden cases";
const DOCUMENTS = join("demo", "documents");

export const demo = z.object({
  graph: z.string(),
  isInstalled: z.boolean().describe("Whether you may read any of it"),
  questions: z.array(suggestion.pick({ question: true, type: true })).describe("A few to try, once it is installed"),
});

export async function describeDemo({ store: { db } }: App, user: UserReader): Promise<z.infer<typeof demo>> {
  const readable = await listCollections(db, user, DEMO_GRAPH);
  const isInstalled = (await copiesOfDemo(db)).some((copy) => readable.some(({ id }) => id === copy.id));
  const questions = isInstalled ? JSON.parse(readFileSync(join(PACKAGE_ROOT, "demo", "questions.json"), "utf8")) : [];
  return { graph: DEMO_GRAPH, isInstalled, questions: demo.shape.questions.parse(questions) };
}

/** Brings back any document that was removed, and leaves a suite that is already there as its admins have edited it. */
export async function installDemo({ store }: App): Promise<{ jobId: string; suiteId: string }> {
  const { db } = store;
  const held = await holderOf(db, DEMO_GRAPH, await openPath(db, DEMO_GRAPH, join(PACKAGE_ROOT, DOCUMENTS)));
  for (const { id } of await copiesOfDemo(db)) if (id !== held.collection.id) await deleteCollection(db, id);
  await clearExclusions(db, held);

  const suite = { graph: DEMO_GRAPH, name: SUITE, cases: readSuiteFile(join(PACKAGE_ROOT, "demo", "golden.json")) };
  const suiteId = (await suiteIdIn(db, DEMO_GRAPH, SUITE)) ?? (await saveSuite(db, suite, { replace: true }));
  return { jobId: await enqueueSync(store, held.collection), suiteId };
}

/** Whatever else people have put in its graph stays. */
export async function removeDemo(app: App, admin: UserReader): Promise<void> {
  const { db } = app.store;
  const suiteId = await suiteIdIn(db, DEMO_GRAPH, SUITE);
  if (suiteId) await deleteSuite(app, OPERATOR, suiteId);
  const copies = await copiesOfDemo(db);
  for (const { id } of copies) await deleteCollection(db, id);
  if (!(await hasSources(db, DEMO_GRAPH))) await leaveGraph(db, DEMO_GRAPH);
  if (copies.length > 0)
    await recordAudit(db, admin, { kind: "delete", subject: `graph:${DEMO_GRAPH}`, detail: "Removed the demo" });
}

/** An upgrade may have moved the package, and the folder with it. */
async function copiesOfDemo(db: Database): Promise<Collection[]> {
  return (await pathCollections(db, DEMO_GRAPH)).filter(({ location }) => location.endsWith(sep + DOCUMENTS));
}
