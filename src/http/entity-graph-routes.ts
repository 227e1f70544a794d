import { createRoute } from "@hono/zod-openapi";
import { z } from "zod";
import { MOST_NODES, subgraph, suggestion, summary } from "../studio/shapes.ts";
import { subgraphOf } from "../studio/subgraph.ts";
import { inGraph } from "./in-graph.ts";
import { json, jsonBody, router, type Services } from "./routing.ts";

const tags = ["Graphs"];
const nodeId = z.string().min(1).max(2000);

export function entityGraphRoutes({ app, limits }: Services) {
  return router()
    .openapi(
      createRoute({
        method: "post",
        path: "/subgraph",
        tags,
        ...inGraph(app),
        summary: "Entities, their best neighbours, and the relations among them",
        request: { body: jsonBody(z.object({ nodeIds: z.array(nodeId).max(MOST_NODES) })) },
        responses: { 200: json(subgraph, "Ids that are unknown, or hidden from you, are left out") },
      }),
      async (c) => {
        await limits.searches(c.var.user.id);
        return c.json(await subgraphOf(app, c.var.user, c.var.graph, c.req.valid("json").nodeIds), 200);
      },
    )
    .openapi(
      createRoute({
        method: "post",
        path: "/summarize",
        tags,
        ...inGraph(app),
        summary: "One cited sentence about an entity",
        request: { body: jsonBody(z.object({ nodeId })) },
        responses: { 200: json(summary, "Written if there is a language model, and else quoted") },
      }),
      async (c) => {
        await limits.answers(c.var.user.id);
        const request = { graph: c.var.graph, nodeId: c.req.valid("json").nodeId, signal: c.req.raw.signal };
        return c.json(await app.summarize(c.var.user, request), 200);
      },
    )
    .openapi(
      createRoute({
        method: "get",
        path: "/suggestions",
        tags,
        ...inGraph(app),
        summary: "Example questions about the best-connected entities",
        responses: { 200: json(z.object({ suggestions: z.array(suggestion) }), "Up to six") },
      }),
      async (c) => c.json({ suggestions: await app.overview.suggestions(c.var.user, c.var.graph) }, 200),
    );
}
