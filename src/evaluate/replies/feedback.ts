import type { UserReader } from "../../access/reader.ts";
import { Problem } from "../../errors.ts";
import { batchesOf, type Database } from "../../store/store.ts";
import type { Feedback } from "./shapes.ts";

/** Replaces what the user said of their own reply, or with null takes it back. */
export async function setFeedback(
  db: Database,
  user: UserReader,
  replyId: string,
  feedback: Feedback | null,
): Promise<void> {
  const own = await db
    .selectFrom("replies")
    .leftJoin("replyTexts", "replyId", "id")
    .select("replyId as textId")
    .where("id", "=", replyId)
    .where("userId", "=", user.id)
    .executeTakeFirst();
  if (!own) throw new Problem("notFound", "You have no such reply. It may have passed the retention limit.");
  if (!feedback) return void (await db.deleteFrom("feedback").where("replyId", "=", replyId).execute());
  if (feedback.comment && !own.textId)
    throw new Problem("conflict", "This reply's text is no longer kept for review, so it takes no comment.");

  const given = { rating: feedback.rating, comment: feedback.comment || null, at: Date.now() };
  await db
    .insertInto("feedback")
    .values({ replyId, ...given })
    .onConflict((conflict) => conflict.column("replyId").doUpdateSet(given))
    .execute();
}

/** Gives each of the user's turns what they said of its reply. */
export async function withFeedback<Turn extends { reply: { id?: string } | null }>(
  db: Database,
  user: UserReader,
  turns: Turn[],
): Promise<(Turn & { feedback: Feedback | null })[]> {
  const given = new Map<string | undefined, Feedback>();
  for (const ids of batchesOf(turns.flatMap(({ reply }) => reply?.id ?? []))) {
    const rows = await db
      .selectFrom("feedback")
      .innerJoin("replies", "id", "replyId")
      .select(["id", "rating", "comment"])
      .where("id", "in", ids)
      .where("userId", "=", user.id)
      .execute();
    for (const { id, ...feedback } of rows) given.set(id, feedback);
  }
  return turns.map((turn) => ({ ...turn, feedback: given.get(turn.reply?.id) ?? null }));
}
