import { createRoute } from "@hono/zod-openapi";
import { z } from "zod";
import { graphList, graphName, listGraphs, switchGraph } from "../sources/graphs.ts";
import { json, jsonBody, router, type Services } from "./routing.ts";

const tags = ["Graphs"];
const responses = { 200: json(graphList, "By name") };
const choice = z.object({
  name: graphName,
  create: z.boolean().optional().describe("Starts the graph if you have none of this name. Needs the member role."),
});

export function graphRoutes({ app }: Services) {
  const { db } = app.store;

  return router()
    .openapi(
      createRoute({
        method: "get",
        path: "/graphs",
        tags,
        summary: "The graphs in which you may read something",
        responses,
      }),
      async (c) => c.json(await listGraphs(db, c.var.user, app.graph), 200),
    )
    .openapi(
      createRoute({
        method: "post",
        path: "/graphs/switch",
        tags,
        summary: "Choose the graph for your own requests",
        request: { body: jsonBody(choice) },
        responses,
      }),
      async (c) => {
        await switchGraph(db, c.var.user, app.graph, c.req.valid("json"));
        return c.json(await listGraphs(db, c.var.user, app.graph), 200);
      },
    );
}
