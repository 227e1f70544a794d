import { z } from "zod";
import { parsePrincipals, type UserReader } from "../access/reader.ts";
import { Problem } from "../errors.ts";
import { TEXT_FORMATS } from "../formats/formats.ts";
import { LIMITS, LONGEST_EXTERNAL_ID } from "../formats/limits.ts";
import { enqueue } from "../jobs/queue.ts";
import { uploadsOf } from "../sources/collections.ts";
import type { Database } from "../store/store.ts";
import { storable } from "../text/storable.ts";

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
export type PushedDocument = z.infer<typeof pushedDocument>;

export type Import = { collectionId: string } & (
  | { documents: PushedDocument[] }
  | { name: string; readers?: string[] }
);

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
