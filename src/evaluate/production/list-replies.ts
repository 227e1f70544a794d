import { z } from "zod";
import type { UserReader } from "../../access/reader.ts";
import type { Database } from "../../store/store.ts";
import { titleOf } from "../../text/title.ts";
import { measure } from "../../traces/reports/period.ts";
import { trustLevel } from "../../verify/shapes.ts";
import { withoutHiddenWords } from "../replies/follow-ups.ts";
import { replyStatus } from "../replies/shapes.ts";
import { failureMode, isOfKind, measureName, measureOf, replyKind, severity, worstFirst } from "./measures.ts";
import { masking, maskingOf, seesOthersQuestions } from "./questions.ts";
import { countOf, label, PAGE_SIZE, page, repliesIn, scope, withFeedback } from "./scope.ts";

const time = z.iso.datetime().optional();

export const replyQuery = scope.extend({
  from: time.describe("In place of the range's start"),
  until: time,
  kind: replyKind.optional(),
  measure: measureName.optional().describe("Only replies on which this was measured, worst first"),
  gap: label.optional().describe("The id of a knowledge gap in the same range"),
  page,
});

export const replyRow = z.object({
  id: z.string(),
  at: z.number().describe("Milliseconds since 1970"),
  conversationId: z.string(),
  email: z.string().nullable().describe("Who asked; null for the operator"),
  question: z.string().nullable().describe("Its start. Null when it is masked or erased."),
  isErased: z.boolean(),
  model: z.string().nullable(),
  status: replyStatus,
  trust: trustLevel.nullable(),
  rating: z.enum(["up", "down"]).nullable(),
  latencyMs: z.number(),
  failureModes: z.array(failureMode),
});
export type ReplyRow = z.infer<typeof replyRow>;

export const replyList = masking.extend({
  replies: z.array(replyRow.extend({ value: measure.describe("Of the measure that was asked for") })),
  total: z.int(),
  pageSize: z.int(),
});

/** `among` keeps only those ids. */
export async function listReplies(
  db: Database,
  viewer: UserReader,
  { from, until, kind, measure, page, ...asked }: z.infer<typeof replyQuery>,
  among?: string[],
): Promise<z.infer<typeof replyList>> {
  const toTime = (iso: string | undefined) => (iso === undefined ? undefined : Date.parse(iso));
  let matching = repliesIn(db, { ...asked, from: toTime(from), until: toTime(until) });
  if (among) matching = matching.where("id", "in", among);
  if (kind) matching = matching.where(isOfKind(kind));
  if (measure) matching = matching.where(measureOf(measure), "is not", null);

  let sorted = matching.select(["id", measureOf(measure ?? "latencyMs").as("value")]);
  if (measure) sorted = sorted.orderBy("value", worstFirst(measure));
  if (kind === "worst") sorted = sorted.orderBy(severity, "desc");
  const found = await sorted
    .orderBy("replies.at", "desc")
    .orderBy("id")
    .limit(PAGE_SIZE)
    .offset((page - 1) * PAGE_SIZE)
    .execute();
  const rows = await rowsOf(
    db,
    viewer,
    found.map(({ id }) => id),
  );
  const replies = found.flatMap(({ id, value }) => {
    const row = rows.get(id);
    return row ? { ...row, value: measure ? value : null } : [];
  });
  const isMasked = replies.some(isMaskedRow);
  return { replies, total: await countOf(matching), pageSize: PAGE_SIZE, ...(await maskingOf(db, isMasked)) };
}

export const isMaskedRow = ({ question, isErased }: Pick<ReplyRow, "question" | "isErased">) =>
  question === null && !isErased;

/** The rows of one page, by id, masked for the viewer. */
export async function rowsOf(db: Database, viewer: UserReader, ids: string[]): Promise<Map<string, ReplyRow>> {
  if (ids.length === 0) return new Map();
  const seesOthers = await seesOthersQuestions(db, viewer);
  const stored = await withFeedback(db)
    .leftJoin("replyTexts", "replyTexts.replyId", "id")
    .select(["id", "replies.at", "conversationId", "userId", "email", "question", "model", "status", "trust"])
    .select(["asked", "rating", "latencyMs"])
    .select(failureMode.options.map((mode) => isOfKind(mode).as(mode)))
    .where("id", "in", ids)
    .execute();
  return new Map(
    (await withoutHiddenWords(db, viewer, stored)).map((row) => {
      const { id, at, conversationId, email, question, model, status, trust, rating, latencyMs } = row;
      const shown = {
        ...{ id, at, conversationId, email, model, status, trust, rating, latencyMs },
        question: question !== null && (seesOthers || row.userId === viewer.id) ? titleOf(question) : null,
        isErased: question === null,
        failureModes: failureMode.options.filter((mode) => row[mode]),
      };
      return [id, shown];
    }),
  );
}
