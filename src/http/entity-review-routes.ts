import { createRoute } from "@hono/zod-openapi";
import { z } from "zod";
import { namesSeenBy } from "../app/resolve-names.ts";
import { ENTITY_TYPES } from "../entities/mention.ts";
import { decide, undoDecision } from "../entities/resolve/decide.ts";
import { entityList, listEntities, reviewState, reviewStateOf } from "../entities/resolve/review.ts";
import type { Decision } from "../entities/resolve/rulings.ts";
import { inGraph } from "./in-graph.ts";
import { done, type Env, json, jsonBody, router, type Services, shortText } from "./routing.ts";

const key = z.string().min(1).max(2000);
const twoKeys = { body: jsonBody(z.strictObject({ firstKey: key, secondKey: key })) };
const decided = { 201: json(z.object({ id: z.int() }), "The decision, which can be undone") };
const listQuery = z.object({
  text: shortText.default(""),
  type: z.enum(ENTITY_TYPES).optional(),
  merged: z.stringbool().default(false).describe("Only those with several spellings"),
  limit: z.coerce.number().int().min(1).max(100).default(25),
  offset: z.coerce.number().int().min(0).default(0),
});

export function entityReviewRoutes({ app }: Services) {
  const { db } = app.store;
  const common = { tags: ["Entities"], ...inGraph(app) };
  const seenBy = ({ user, graph }: Env["Variables"]) => namesSeenBy(app, user, graph);
  const record = async (caller: Env["Variables"], decision: Omit<Decision, "id">) => ({
    id: await decide(db, caller.user, await seenBy(caller), decision),
  });

  return router()
    .openapi(
      createRoute({
        method: "get",
        path: "/admin/entities",
        ...common,
        summary: "The entities in the sources that you may read, and how their spellings were joined",
        request: { query: listQuery },
        responses: { 200: json(entityList, "The most mentioned first") },
      }),
      async (c) => c.json(await listEntities(db, await seenBy(c.var), c.req.valid("query")), 200),
    )
    .openapi(
      createRoute({
        method: "get",
        path: "/admin/entities/review",
        ...common,
        summary: "Merges by tier, the pairs that await a decision, and past decisions",
        responses: { 200: json(reviewState, "Up to 50 pairs and 50 decisions") },
      }),
      async (c) => c.json(await reviewStateOf(db, await seenBy(c.var)), 200),
    )
    .openapi(
      createRoute({
        method: "post",
        path: "/admin/entities/merge",
        ...common,
        summary: "Make two names one entity",
        request: twoKeys,
        responses: decided,
      }),
      async (c) => c.json(await record(c.var, { kind: "merge", ...c.req.valid("json") }), 201),
    )
    .openapi(
      createRoute({
        method: "post",
        path: "/admin/entities/apart",
        ...common,
        summary: "Keep two names from being joined automatically",
        request: twoKeys,
        responses: decided,
      }),
      async (c) => c.json(await record(c.var, { kind: "apart", ...c.req.valid("json") }), 201),
    )
    .openapi(
      createRoute({
        method: "post",
        path: "/admin/entities/split",
        ...common,
        summary: "Split a spelling off its entity",
        request: { body: jsonBody(z.strictObject({ key })) },
        responses: decided,
      }),
      async (c) => {
        const { key } = c.req.valid("json");
        return c.json(await record(c.var, { kind: "split", firstKey: key, secondKey: key }), 201);
      },
    )
    .openapi(
      createRoute({
        method: "delete",
        path: "/admin/entities/decisions/{id}",
        ...common,
        summary: "Undo a decision",
        request: { params: z.object({ id: z.coerce.number().int() }) },
        responses: done,
      }),
      async (c) => {
        await undoDecision(db, c.var.user, await seenBy(c.var), c.req.valid("param").id);
        return c.body(null, 204);
      },
    );
}
