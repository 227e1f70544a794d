import { createRoute } from "@hono/zod-openapi";
import { z } from "zod";
import {
  conversation,
  conversationSummary,
  deleteConversation,
  getConversation,
  listConversations,
  updateConversation,
} from "../chat/conversations.ts";
import { inGraph } from "./in-graph.ts";
import { byId, done, json, jsonBody, router, type Services, shortText } from "./routing.ts";

const tags = ["Conversations"];
const path = "/conversations/{id}";

export function conversationRoutes({ app }: Services) {
  const { db } = app.store;

  return router()
    .openapi(
      createRoute({
        method: "get",
        path: "/conversations",
        tags,
        ...inGraph(app),
        summary: "Your conversations",
        responses: { 200: json(z.object({ conversations: z.array(conversationSummary) }), "The newest 500") },
      }),
      async (c) => c.json({ conversations: await listConversations(db, c.var.user, c.var.graph) }, 200),
    )
    .openapi(
      createRoute({
        method: "get",
        path,
        tags,
        summary: "A conversation",
        request: { params: byId },
        responses: { 200: json(conversation, "Its turns, in order") },
      }),
      async (c) => c.json(await getConversation(db, c.var.user, c.req.valid("param").id), 200),
    )
    .openapi(
      createRoute({
        method: "patch",
        path,
        tags,
        summary: "Rename a conversation",
        request: { params: byId, body: jsonBody(z.object({ title: shortText.min(1) })) },
        responses: done,
      }),
      async (c) => {
        await updateConversation(db, c.var.user, c.req.valid("param").id, c.req.valid("json"));
        return c.body(null, 204);
      },
    )
    .openapi(
      createRoute({
        method: "delete",
        path,
        tags,
        summary: "Delete a conversation",
        request: { params: byId },
        responses: done,
      }),
      async (c) => {
        await app.tracing.settle();
        await deleteConversation(db, c.var.user, c.req.valid("param").id);
        return c.body(null, 204);
      },
    );
}
