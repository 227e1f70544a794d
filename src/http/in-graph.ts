import type { RouteConfig } from "@hono/zod-openapi";
import type { MiddlewareHandler } from "hono";
import { z } from "zod";
import type { App } from "../app/app.ts";
import { invalidInput } from "../errors.ts";
import { activeGraph, graphName, requireGraph } from "../sources/graphs.ts";
import type { Env } from "./routing.ts";

const HEADER = "TracePilot-Graph";
const headers = z.object({ [HEADER]: graphName });

// Not in `request.headers`, where the typed client would demand it of every call.
const parameters: RouteConfig["parameters"] = [
  {
    name: HEADER,
    in: "header",
    description: "The graph for this request alone. Left out, it is the one that you last switched to.",
    schema: { type: "string", maxLength: 64 },
  },
];

/** Spread into a route, this sets its `graph` variable and documents the header that names one. */
export function inGraph(app: App, { mayBeNew = false } = {}) {
  const { db } = app.store;
  const middleware: MiddlewareHandler<Env> = async (context, next) => {
    const { user } = context.var;
    const named = context.req.header(HEADER);
    if (named !== undefined) {
      const { error } = headers.safeParse({ [HEADER]: named });
      if (error) throw invalidInput(error);
      if (!mayBeNew) await requireGraph(db, user, app.graph, named);
    }
    context.set("graph", named ?? (await activeGraph(db, user, app.graph)));
    await next();
  };
  return { parameters, middleware };
}
