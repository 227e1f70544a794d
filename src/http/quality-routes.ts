import { createRoute } from "@hono/zod-openapi";
import { z } from "zod";
import { createGaps, gapList, gapQuery } from "../evaluate/production/gaps/gaps.ts";
import { chatList, chatQuery, listChats } from "../evaluate/production/list-chats.ts";
import { listReplies, replyList, replyQuery } from "../evaluate/production/list-replies.ts";
import { revealQuestions } from "../evaluate/production/questions.ts";
import { chatDetail, readChat } from "../evaluate/production/read-chat.ts";
import { productionReport, reportOnProduction, reportQuery } from "../evaluate/production/report.ts";
import { page } from "../evaluate/production/scope.ts";
import { byId, done, json, jsonBody, router, type Services, shortText } from "./routing.ts";

const tags = ["Quality"];

function viewRoute<const Path extends string, Query extends z.ZodObject, View extends z.ZodType>(
  path: Path,
  summary: string,
  query: Query,
  view: View,
) {
  const responses = { 200: json(view, "What was not measured is null") };
  return createRoute({ method: "get", path, tags, summary, request: { query }, responses });
}

export function qualityRoutes({ app }: Services) {
  const { db } = app.store;
  const gaps = createGaps(db, app.models);
  const judge = { model: app.models.judge?.name ?? null, samplingRate: app.settings.judgeSamplingRate };

  const routes = router();
  for (const view of ["quality", "replies", "gaps", "chats/*"])
    routes.use(`/admin/${view}`, (_context, next) => app.tracing.settle().then(next));

  return routes
    .openapi(
      viewRoute("/admin/quality", "The quality of replies in production", reportQuery, productionReport),
      async (c) => c.json(await reportOnProduction(db, c.req.valid("query"), judge), 200),
    )
    .openapi(viewRoute("/admin/replies", "The replies behind a figure", replyQuery, replyList), async (c) => {
      const asked = c.req.valid("query");
      const { range, environment, model, gap } = asked;
      const among = gap ? await gaps.replyIdsOf(c.var.user, { range, environment, model }, gap) : undefined;
      return c.json(await listReplies(db, c.var.user, asked, among), 200);
    })
    .openapi(viewRoute("/admin/gaps", "Unanswered and down-voted questions, by topic", gapQuery, gapList), async (c) =>
      c.json(await gaps.list(c.var.user, c.req.valid("query")), 200),
    )
    .openapi(viewRoute("/admin/chats", "Chats, with their regression flags", chatQuery, chatList), async (c) =>
      c.json(await listChats(db, c.var.user, c.req.valid("query")), 200),
    )
    .openapi(
      createRoute({
        method: "get",
        path: "/admin/chats/{id}",
        tags,
        summary: "A chat's replies, with their scores and aggregates",
        request: { params: byId, query: z.object({ page }) },
        responses: { 200: json(chatDetail, "What was not measured is null") },
      }),
      async (c) => c.json(await readChat(db, c.var.user, c.req.valid("param").id, c.req.valid("query").page), 200),
    )
    .openapi(
      createRoute({
        method: "post",
        path: "/admin/questions/reveal",
        tags,
        summary: "See other people's questions in these lists and in the gaps, for an hour. This is audited.",
        request: { body: jsonBody(z.object({ reason: shortText.default("") })) },
        responses: done,
      }),
      async (c) => {
        await revealQuestions(db, c.var.user, c.req.valid("json").reason);
        return c.body(null, 204);
      },
    );
}
