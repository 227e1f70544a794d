import { createRoute, type RouteConfig } from "@hono/zod-openapi";
import { z } from "zod";
import { appStatus, statusOf } from "../app/status.ts";
import { currentRevision } from "../sources/revision.ts";
import { graphOf, graphParameters, inGraph } from "./in-graph.ts";
import { json, router, type Services, setCookies } from "./routing.ts";

const tags = ["Status"];
const health = z.object({
  status: z.literal("ok"),
  nodes: z.int().optional().describe("With valid credentials: the entities in the sources that you may read"),
});
// Written in the route, this would widen its path to `string`, and the typed client would lose every route.
const optionalKey: RouteConfig["security"] = [{}, { apiKey: [] }];

export function statusRoutes({ app, auth, limits }: Services) {
  return router()
    .openapi(
      createRoute({
        method: "get",
        path: "/health",
        tags,
        security: optionalKey,
        parameters: graphParameters,
        summary: "Whether the server can reach its store",
        responses: { 200: json(health, "It can") },
      }),
      async (c) => {
        await currentRevision(app.store.db);
        const signedIn = await auth.identify(c.req.raw.headers);
        if (!signedIn) return c.json({ status: "ok" as const }, 200);
        const { user, cookies } = signedIn;
        await limits.requests(user.id);
        setCookies(c, cookies);
        const nodes = await app.overview.countEntities(user, await graphOf(app, user, c.req));
        return c.json({ status: "ok" as const, nodes }, 200);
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
