import { setImmediate as nextTurn } from "node:timers/promises";
import type { Database } from "../../store/store.ts";
import { DAY_MS, FIGURES_KEPT_MS, type Retention } from "../../traces/retention.ts";

/** A deletion of this many holds the write lock only briefly. */
const AT_ONCE = 500;

const withText = (db: Database) => db.selectFrom("replyTexts").innerJoin("replies", "id", "replyId").select("id");

/** Removes the questions, answers and comments of a conversation or session. Its figures stay. */
export function eraseRepliesOf(db: Database, conversationId: string): Promise<void> {
  return eraseTexts(db, withText(db).where("conversationId", "=", conversationId));
}

/** Text lasts as long as traces do, and figures as long as those of the other reports, or the text. */
export async function expireReplies(db: Database, { days }: Retention): Promise<void> {
  const textKeptMs = days * DAY_MS;
  await eraseTexts(db, withText(db).where("at", "<", Date.now() - textKeptMs));
  await db
    .deleteFrom("replies")
    .where("at", "<", Date.now() - Math.max(FIGURES_KEPT_MS, textKeptMs))
    .execute();
}

async function eraseTexts(db: Database, replies: ReturnType<typeof withText>): Promise<void> {
  for (; ; await nextTurn()) {
    const ids = (await replies.limit(AT_ONCE).execute()).map(({ id }) => id);
    if (ids.length === 0) return;
    await db.updateTable("feedback").set({ comment: null }).where("replyId", "in", ids).execute();
    await db.deleteFrom("replyTexts").where("replyId", "in", ids).execute();
  }
}
