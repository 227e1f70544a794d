import { z } from "zod";
import { parsePrincipals, type UserReader } from "../access/reader.ts";
import { messageOf, Problem } from "../errors.ts";
import { TEXT_FORMATS } from "../formats/formats.ts";
import { LIMITS, LONGEST_EXTERNAL_ID } from "../formats/limits.ts";
import { readFileEntries } from "../formats/read-file.ts";
import { readText } from "../formats/read-text.ts";
import type { FileEntry } from "../formats/reader.ts";
import { enqueue } from "../jobs/queue.ts";
import type { JobContext } from "../jobs/worker.ts";
import { type Collection, getCollection, uploadsOf } from "../sources/collections.ts";
import { findSourceIn } from "../sources/write-sources.ts";
import { type Database, now } from "../store/store.ts";
import { storable } from "../text/storable.ts";
import { type IngestReport, SourceWriter } from "./source-writer.ts";
import { asSyncOf } from "./trace-sync.ts";

export const IMPORT_JOB = "import";

const externalId = z.string().min(1).max(LONGEST_EXTERNAL_ID);

export const pushedDocument = z.discriminatedUnion("deleted", [
  z.strictObject({ externalId, deleted: z.literal(true) }),
  z.strictObject({
    externalId,
    text: z.string().max(LIMITS.textBytes).regex(/\S/, "must hold some text"),
    title: z.string().optional(),
    format: z.enum(TEXT_FORMATS).default("text"),
    url: z
      .url({ protocol: /^https?$/ })
      .max(2000)
      .optional(),
    date: z.union([z.iso.datetime({ offset: true }), z.iso.date()]).optional(),
    readers: z.array(z.string()).max(1000).optional(),
    deleted: z.literal(false).optional(),
  }),
]);
type PushedDocument = z.infer<typeof pushedDocument>;

type Import = { collectionId: string } & ({ documents: PushedDocument[] } | { name: string; readers?: string[] });

/** Returns a job's id for each file. The files are private to the user unless readers are given. */
export async function enqueueUploads(
  db: Database,
  user: UserReader,
  upload: { graph: string; files: { name: string; bytes: Uint8Array }[]; readers?: string[] },
): Promise<string[]> {
  const readers = withSender(user, upload.readers);
  const { id: collectionId } = await uploadsOf(db, upload.graph, user);
  return db.transaction().execute(async (trx) => {
    const ids = [];
    for (const file of upload.files) {
      const name = storable(file.name);
      if (name.length > LONGEST_EXTERNAL_ID)
        throw new Problem("invalid", `A file's name is over ${LONGEST_EXTERNAL_ID} characters.`);
      ids.push(await enqueueImport(trx, user, name, { collectionId, name, readers }, file.bytes));
    }
    return ids;
  });
}

export async function enqueuePush(
  db: Database,
  user: UserReader,
  graph: string,
  pushed: PushedDocument[],
): Promise<string> {
  const documents = pushed.map((one) => (one.deleted ? one : { ...one, readers: withSender(user, one.readers) }));
  const { id: collectionId } = await uploadsOf(db, graph, user);
  const title = `${documents.length} pushed ${documents.length === 1 ? "document" : "documents"}`;
  return enqueueImport(db, user, title, { collectionId, documents });
}

function withSender(user: UserReader, readers: string[] | undefined): string[] | undefined {
  return readers && parsePrincipals([...readers, user.email]);
}

function enqueueImport(
  db: Database,
  user: UserReader,
  title: string,
  payload: Import,
  content?: Uint8Array,
): Promise<string> {
  // One lane a sender, so that a deletion cannot overtake the upsert before it.
  return enqueue(db, {
    kind: IMPORT_JOB,
    title,
    lane: `import:${payload.collectionId}`,
    ownerId: user.id,
    payload,
    content,
  });
}

export async function runImport(db: Database, job: JobContext): Promise<IngestReport> {
  const payload = job.payload as Import;
  const collection = await getCollection(db, payload.collectionId);
  return asSyncOf(collection, () => importInto(db, collection, payload, job));
}

async function importInto(
  db: Database,
  collection: Collection,
  payload: Import,
  job: JobContext,
): Promise<IngestReport> {
  const writer = new SourceWriter(db, collection, job.signal);
  if ("documents" in payload) {
    for (const [done, document] of payload.documents.entries()) {
      job.report(done, payload.documents.length);
      await applyPush(db, collection, writer, document);
    }
  } else {
    const read = () => readFileEntries(payload.name, job.content ?? new Uint8Array());
    await saveEntries(writer, payload.name, read, { url: null, readers: payload.readers });
  }
  await writer.flush();
  const { added, updated, unchanged, removed, failed } = writer.report;
  if (failed[0] && added + updated + unchanged + removed === 0)
    throw new Problem("invalid", `${failed[0].name}: ${failed[0].reason}`);
  return writer.report;
}

async function applyPush(
  db: Database,
  collection: Collection,
  writer: SourceWriter,
  pushed: PushedDocument,
): Promise<void> {
  const externalId = storable(pushed.externalId).normalize();
  if (pushed.deleted) {
    await writer.flush();
    const source = await findSourceIn(db, collection.id, { file: "", externalId });
    if (source) await writer.remove([source.id]);
    else writer.report.skipped.push({ name: externalId, reason: "you have sent no source with this externalId" });
    return;
  }
  const entries = () => {
    const { document, date } = readText(pushed.format, pushed.text, "");
    return [
      {
        externalId,
        document: { ...document, title: storable(pushed.title ?? document.title) },
        date: pushed.date ?? date,
      },
    ];
  };
  await saveEntries(writer, externalId, entries, {
    url: pushed.url ? storable(pushed.url) : null,
    readers: pushed.readers,
  });
}

async function saveEntries(
  writer: SourceWriter,
  name: string,
  read: () => Iterable<FileEntry> | AsyncIterable<FileEntry>,
  details: { url: string | null; readers: string[] | undefined },
): Promise<void> {
  const { failed } = writer.report;
  let entries: Iterable<FileEntry> = [];
  try {
    entries = await Array.fromAsync(read());
  } catch (error) {
    failed.push({ name, reason: messageOf(error) });
  }
  for (const entry of entries) {
    if ("problem" in entry) failed.push({ name, reason: entry.problem });
    else if ("skipped" in entry) writer.report.skipped.push(entry.skipped);
    else if (entry.document.blocks.length === 0) failed.push({ name: entry.externalId, reason: "it holds no text" });
    else await writer.save(entry, { ...details, file: "", modifiedAt: now() });
  }
}
