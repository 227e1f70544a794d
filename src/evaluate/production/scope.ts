import { z } from "zod";
import type { Database } from "../../store/store.ts";
import { storable } from "../../text/storable.ts";
import { period, startOf } from "../../traces/reports/period.ts";

/** Stands for the model of a reply that no model wrote. A model's own name has a colon. */
export const QUOTED = "quoted";
export const PAGE_SIZE = 25;

export const label = z.string().max(200).overwrite(storable);
export const page = z.coerce.number().int().min(1).max(1_000_000).default(1);

export const scope = z.object({
  range: period.shape.range,
  environment: label.optional(),
  model: label.optional().describe(`Such as provider:model, or "${QUOTED}"`),
});
export type Scope = z.infer<typeof scope>;

export const withFeedback = (db: Database) =>
  db.selectFrom("replies").leftJoin("feedback", "feedback.replyId", "replies.id");
export type Replies = ReturnType<typeof withFeedback>;

/** `from` and `until`, in milliseconds, take the place of the range. */
export function repliesIn(db: Database, asked: Scope & { from?: number; until?: number }): Replies {
  const { range, environment, model, from = startOf(range), until } = asked;
  let replies = withFeedback(db).where("replies.at", ">=", from);
  if (until !== undefined) replies = replies.where("replies.at", "<", until);
  if (environment) replies = replies.where("environment", "=", environment);
  if (model) replies = model === QUOTED ? replies.where("model", "is", null) : replies.where("model", "=", model);
  return replies;
}

export async function countOf(replies: Replies): Promise<number> {
  const { count } = await replies.select(({ fn }) => fn.countAll().as("count")).executeTakeFirstOrThrow();
  return Number(count);
}

/** PostgreSQL gives sums and means of integers as text. */
export const toFigure = (value: unknown) => (value === null || value === undefined ? null : Number(value));
