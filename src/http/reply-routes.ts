import { createRoute } from "@hono/zod-openapi";
import { z } from "zod";
import { setFeedback } from "../evaluate/replies/feedback.ts";
import { revealReply } from "../evaluate/replies/open-reply.ts";
import { detailOf } from "../evaluate/replies/reply-detail.ts";
import { feedback, replyDetail } from "../evaluate/replies/shapes.ts";
import { byId, done, json, jsonBody, router, type Services, shortText } from "./routing.ts";

const tags = ["Replies"];

export function replyRoutes({ app }: Services) {
  const { db } = app.store;
  const routes = router();
  for (const path of ["/replies/*", "/admin/replies/*"])
    routes.use(path, (_context, next) => app.tracing.settle().then(next));

  return routes
    .openapi(
      createRoute({
        method: "put",
        path: "/replies/{id}/feedback",
        tags,
        summary: "Rate one of your replies, with a comment if you like",
        request: { params: byId, body: jsonBody(feedback) },
        responses: done,
      }),
      async (c) => {
        await setFeedback(db, c.var.user, c.req.valid("param").id, c.req.valid("json"));
        return c.body(null, 204);
      },
    )
    .openapi(
      createRoute({
        method: "delete",
        path: "/replies/{id}/feedback",
        tags,
        summary: "Take back your rating and comment",
        request: { params: byId },
        responses: done,
      }),
      async (c) => {
        await setFeedback(db, c.var.user, c.req.valid("param").id, null);
        return c.body(null, 204);
      },
    )
    .openapi(
      createRoute({
        method: "get",
        path: "/admin/replies/{id}",
        tags,
        summary: "A reply, with all its scores",
        request: { params: byId },
        responses: { 200: json(replyDetail, "What was not measured is null") },
      }),
      async (c) => c.json(await detailOf(db, c.var.user, c.req.valid("param").id), 200),
    )
    .openapi(
      createRoute({
        method: "post",
        path: "/admin/replies/{id}/reveal",
        tags,
        summary: "See a reply's masked text for an hour. This is audited.",
        request: { params: byId, body: jsonBody(z.object({ reason: shortText.default("") })) },
        responses: done,
      }),
      async (c) => {
        await revealReply(db, c.var.user, c.req.valid("param").id, c.req.valid("json").reason);
        return c.body(null, 204);
      },
    );
}
