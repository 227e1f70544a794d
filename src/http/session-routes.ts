import { createRoute } from "@hono/zod-openapi";
import { z } from "zod";
import { createSession, deleteSession, listSessions, MOST_TRACES, readSession } from "../studio/sessions.ts";
import { session, storedSession } from "../studio/shapes.ts";
import { inGraph } from "./in-graph.ts";
import { byId, done, json, jsonBody, router, type Services, shortText } from "./routing.ts";

const tags = ["Sessions"];

export function sessionRoutes({ app }: Services) {
  const { db } = app.store;

  return router()
    .openapi(
      createRoute({
        method: "post",
        path: "/sessions",
        tags,
        ...inGraph(app),
        summary: "Start a session, which stores the searches and answers that name it",
        request: { body: { ...jsonBody(z.object({ title: shortText.optional() })), required: false } },
        responses: { 201: json(session, "It stays in this graph") },
      }),
      async (c) => c.json(await createSession(db, c.var.user, c.var.graph, c.req.valid("json").title), 201),
    )
    .openapi(
      createRoute({
        method: "get",
        path: "/sessions",
        tags,
        ...inGraph(app),
        summary: "Your sessions",
        responses: { 200: json(z.object({ sessions: z.array(session) }), "The newest 500") },
      }),
      async (c) => c.json({ sessions: await listSessions(db, c.var.user, c.var.graph) }, 200),
    )
    .openapi(
      createRoute({
        method: "get",
        path: "/sessions/{id}/traces",
        tags,
        summary: "A session's searches and answers, as they were stored",
        request: { params: byId },
        responses: { 200: json(storedSession, `Its graph, and the last ${MOST_TRACES}, in order`) },
      }),
      async (c) => c.json(await readSession(db, c.var.user, c.req.valid("param").id), 200),
    )
    .openapi(
      createRoute({
        method: "delete",
        path: "/sessions/{id}",
        tags,
        summary: "Delete a session",
        request: { params: byId },
        responses: done,
      }),
      async (c) => {
        await app.tracing.settle();
        await deleteSession(db, c.var.user, c.req.valid("param").id);
        return c.body(null, 204);
      },
    );
}
