import { createRoute } from "@hono/zod-openapi";
import { z } from "zod";
import { appStatus, statusOf } from "../app/status.ts";
import { currentRevision } from "../sources/revision.ts";
import { inGraph } from "./in-graph.ts";
import { json, router, type Services } from "./routing.ts";

const tags = ["Status"];

export function statusRoutes({ app }: Services) {
  return router()
    .openapi(
      createRoute({
        method: "get",
        path: "/health",
        tags,
        security: [],
        summary: "Whether the server can reach its store",
        responses: { 200: json(z.object({ status: z.literal("ok") }), "It can") },
      }),
      async (c) => {
        await currentRevision(app.store.db);
        return c.json({ status: "ok" as const }, 200);
      },
    )
    .openapi(
      createRoute({
        method: "get",
        path: "/status",
        tags,
        ...inGraph(app),
        summary: "Model downloads and embedding",
        responses: { 200: json(appStatus, "The state") },
      }),
      async (c) => c.json(await statusOf(app, c.var.user, c.var.graph), 200),
    );
}
