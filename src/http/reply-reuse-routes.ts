import { createRoute } from "@hono/zod-openapi";
import { z } from "zod";
import { DEFAULT_SUITE, makeCase } from "../evaluate/reuse/make-case.ts";
import { replayReply } from "../evaluate/reuse/replay-reply.ts";
import { addedCase, replay } from "../evaluate/reuse/shapes.ts";
import { byId, json, jsonBody, router, type Services, shortText } from "./routing.ts";

const tags = ["Replies"];
const destination = z.object({
  suiteId: shortText.optional().describe(`Left out, it is "${DEFAULT_SUITE}" in the reply's graph`),
});

export function replyReuseRoutes({ app, limits }: Services) {
  return router()
    .openapi(
      createRoute({
        method: "post",
        path: "/admin/replies/{id}/replay",
        tags,
        summary: "Ask a reply's question again, with its asker's present permissions. This is audited.",
        request: { params: byId },
        responses: { 200: json(replay, "Both answers, masked for you") },
      }),
      async (c) => {
        await limits.answers(c.var.user.id);
        return c.json(await replayReply(app, c.var.user, c.req.valid("param").id, c.req.raw.signal), 200);
      },
    )
    .openapi(
      createRoute({
        method: "post",
        path: "/admin/replies/{id}/case",
        tags,
        summary: "Make a reply a case of a suite. This is audited.",
        request: { params: byId, body: { ...jsonBody(destination), required: false } },
        responses: { 200: json(addedCase, "The case, and its suite") },
      }),
      async (c) => {
        const request = { ...c.req.valid("json"), replyId: c.req.valid("param").id };
        return c.json(await makeCase(app, c.var.user, request), 200);
      },
    );
}
