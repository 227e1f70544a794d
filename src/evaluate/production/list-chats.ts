import { sql } from "kysely";
import { z } from "zod";
import type { UserReader } from "../../access/reader.ts";
import type { Database } from "../../store/store.ts";
import { measure } from "../../traces/reports/period.ts";
import { isMaskedRow, replyRow, rowsOf } from "./list-replies.ts";
import { isOfKind } from "./measures.ts";
import { masking, maskingOf } from "./questions.ts";
import { meanOf, regression, regressionsAgainst } from "./regressions.ts";
import { PAGE_SIZE, page, QUOTED, type Replies, repliesIn, scope } from "./scope.ts";
import { cost, isUnpriced } from "./tally.ts";

export const chatQuery = scope.extend({
  flagged: z.enum(["true"]).optional().describe("Only chats with a regression flag"),
  page,
});

const chatRow = cost.extend({
  id: z.string(),
  ...replyRow.pick({ email: true, question: true, isErased: true }).shape,
  lastAt: z.number().describe("Milliseconds since 1970"),
  models: z.array(z.string()),
  environments: z.array(z.string()),
  replyCount: z.int(),
  thumbsDown: z.int(),
  avgLatencyMs: measure,
  regressions: z.array(regression).describe("Where it is clearly worse than the average reply of the same range"),
});

export const chatList = masking.extend({
  chats: z.array(chatRow).describe("Latest first, each counting only its replies that match"),
  total: z.int(),
  pageSize: z.int(),
  chatCount: z.int().describe("Flagged or not. A question outside a conversation counts as one."),
  environments: z.array(z.string()).describe("All that occur in the range, as do the models"),
  models: z.array(z.string()),
});

export async function listChats(
  db: Database,
  viewer: UserReader,
  { flagged, page, ...asked }: z.infer<typeof chatQuery>,
): Promise<z.infer<typeof chatList>> {
  const replies = repliesIn(db, asked);
  const regressions = await regressionsAgainst(replies);
  const all = replies.select("conversationId").groupBy("conversationId");
  const matching = flagged ? all.having((eb) => eb.or(Object.values(regressions))) : all;
  const sizeOf = async (chats: typeof all) => {
    const counted = db.selectFrom(chats.as("chats")).select(({ fn }) => fn.countAll().as("count"));
    return Number((await counted.executeTakeFirstOrThrow()).count);
  };
  const found = await matching
    .orderBy(({ fn }) => fn.max("replies.at"), "desc")
    .orderBy("conversationId")
    .limit(PAGE_SIZE)
    .offset((page - 1) * PAGE_SIZE)
    .execute();

  const described = await Promise.all(
    found.map(({ conversationId }) => describeChat(replies.where("conversationId", "=", conversationId), regressions)),
  );
  const firsts = await rowsOf(
    db,
    viewer,
    described.map(({ firstId }) => firstId),
  );
  const chats = described.flatMap(({ firstId, ...chat }) => {
    const first = firsts.get(firstId);
    if (!first) return [];
    return {
      ...chat,
      id: first.conversationId,
      email: first.email,
      question: first.question,
      isErased: first.isErased,
    };
  });
  const chatCount = await sizeOf(all);
  return {
    ...{ chats, chatCount, total: flagged ? await sizeOf(matching) : chatCount, pageSize: PAGE_SIZE },
    ...(await settingsOf(repliesIn(db, { range: asked.range }))),
    ...(await maskingOf(db, chats.some(isMaskedRow))),
  };
}

async function describeChat(replies: Replies, regressions: Awaited<ReturnType<typeof regressionsAgainst>>) {
  const first = await replies.select("id").orderBy("replies.at").limit(1).executeTakeFirst();
  const totals = await replies
    .select(({ fn }) => [
      fn.max("replies.at").as("lastAt"),
      fn.countAll().as("replyCount"),
      fn.countAll().filterWhere(isOfKind("thumbsDown")).as("thumbsDown"),
      fn.countAll().filterWhere(isUnpriced).as("unpriced"),
      sql<number>`coalesce(sum("costUsd"), 0)`.as("knownCostUsd"),
      meanOf("latencyMs").as("avgLatencyMs"),
    ])
    .select(regression.options.map((name) => regressions[name].as(name)))
    .executeTakeFirstOrThrow();
  const { lastAt, knownCostUsd, avgLatencyMs } = totals;
  return {
    ...{ firstId: first?.id ?? "", lastAt, knownCostUsd, avgLatencyMs },
    ...(await settingsOf(replies)),
    replyCount: Number(totals.replyCount),
    thumbsDown: Number(totals.thumbsDown),
    costUsd: Number(totals.unpriced) > 0 ? null : knownCostUsd,
    regressions: regression.options.filter((name) => totals[name]),
  };
}

async function settingsOf(replies: Replies): Promise<{ environments: string[]; models: string[] }> {
  const pairs = await replies.select(["environment", "model"]).distinct().execute();
  return {
    environments: [...new Set(pairs.map(({ environment }) => environment))].sort(),
    models: [...new Set(pairs.map(({ model }) => model ?? QUOTED))].sort(),
  };
}
