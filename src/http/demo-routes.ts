import { createRoute } from "@hono/zod-openapi";
import { z } from "zod";
import { DEMO_GRAPH, demo, describeDemo, installDemo, removeDemo } from "../app/demo.ts";
import { requireRole } from "./guards.ts";
import { done, json, router, type Services } from "./routing.ts";

const tags = ["Demo"];
const middleware = requireRole("admin");
const seeded = z.object({
  graph: z.string(),
  jobId: z.string().describe("Its documents are searchable once this job is done"),
  suiteId: z.string().describe("Its golden cases"),
});

export function demoRoutes({ app }: Services) {
  return router()
    .openapi(
      createRoute({
        method: "get",
        path: "/seed",
        tags,
        summary: "Whether the demo is installed, and what to ask it",
        responses: { 200: json(demo, "The demo") },
      }),
      async (c) => c.json(await describeDemo(app, c.var.user), 200),
    )
    .openapi(
      createRoute({
        method: "post",
        path: "/seed",
        tags,
        middleware,
        summary: "Install a fictional company in a graph of its own. Safe to repeat.",
        responses: { 202: json(seeded, "Queued") },
      }),
      async (c) => c.json({ graph: DEMO_GRAPH, ...(await installDemo(app)) }, 202),
    )
    .openapi(
      createRoute({
        method: "delete",
        path: "/seed",
        tags,
        middleware,
        summary: "Remove the demo's documents and its suite",
        responses: done,
      }),
      async (c) => {
        await removeDemo(app, c.var.user);
        return c.body(null, 204);
      },
    );
}
