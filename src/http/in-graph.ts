import type { RouteConfig } from "@hono/zod-openapi";
import type { HonoRequest, MiddlewareHandler } from "hono";
import { z } from "zod";
import type { UserReader } from "../access/reader.ts";
import type { App } from "../app/app.ts";
import { invalidInput } from "../errors.ts";
import { activeGraph, graphName, requireGraph } from "../sources/graphs.ts";
import type { Env } from "./routing.ts";

const HEADER = "TracePilot-Graph";
const headers = z.object({ [HEADER]: graphName });

// Not in `request.headers`, where the typed client would demand it of every call.
export const graphParameters: RouteConfig["parameters"] = [
  {
    name: HEADER,
    in: "header",
    description: "The graph for this request alone. Left out, it is the one that you last switched to.",
    schema: { type: "string", maxLength: 64 },
  },
];

/** Spread into a route, this sets its `graph` variable and documents the header that names one. */
export function inGraph(app: App, options?: { mayBeNew: boolean }) {
  const middleware: MiddlewareHandler<Env> = async (context, next) => {
    context.set("graph", await graphOf(app, context.var.user, context.req, options));
    await next();
  };
  return { parameters: graphParameters, middleware };
}

export async function graphOf(
  { store: { db }, graph: serverGraph }: App,
  user: UserReader,
  request: HonoRequest,
  { mayBeNew } = { mayBeNew: false },
): Promise<string> {
  const named = request.header(HEADER);
  if (named === undefined) return activeGraph(db, user, serverGraph);
  const { error } = headers.safeParse({ [HEADER]: named });
  if (error) throw invalidInput(error);
  if (!mayBeNew) await requireGraph(db, user, serverGraph, named);
  return named;
}
