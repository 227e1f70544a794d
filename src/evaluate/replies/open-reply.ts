import { reveal, type Sight, sightOf } from "../../access/masking.ts";
import type { UserReader } from "../../access/reader.ts";
import { Problem } from "../../errors.ts";
import type { Schema } from "../../store/schema.ts";
import type { Database } from "../../store/store.ts";

/** A stored reply, and what one viewer may see of it. Nothing here is masked yet. */
export interface OpenedReply {
  row: Schema["replies"];
  /** Undefined once it has been erased. */
  text: Schema["replyTexts"] | undefined;
  sight: Sight;
}

export const subjectOfReply = (id: string) => `reply:${id}`;

export async function openReply(db: Database, viewer: UserReader, id: string): Promise<OpenedReply> {
  const row = await db.selectFrom("replies").selectAll().where("id", "=", id).executeTakeFirst();
  if (!row) throw new Problem("notFound", "There is no such reply. It may have passed the retention limit.");
  const text = await db.selectFrom("replyTexts").selectAll().where("replyId", "=", id).executeTakeFirst();
  const guarded = {
    subject: subjectOfReply(id),
    isViewers: row.userId === viewer.id,
    sourceIds: JSON.parse(row.sourceIds),
  };
  return { row, text, sight: await sightOf(db, viewer, guarded) };
}

export async function revealReply(db: Database, viewer: UserReader, id: string, reason: string): Promise<void> {
  await openReply(db, viewer, id);
  await reveal(db, viewer, subjectOfReply(id), reason);
}
