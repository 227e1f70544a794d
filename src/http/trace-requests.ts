import type { MiddlewareHandler } from "hono";
import { matchedRoutes } from "hono/route";
import type { Tracer } from "#sdk";
import type { Env } from "./routing.ts";

/** A read that takes longer is worth a look. */
const SLOW_MS = 1000;

/** Makes each request a trace, which ends with the response: for a stream, long after the handler has returned. */
export function traceRequests(tracer: Tracer): MiddlewareHandler<Env> {
  return async (context, next) => {
    const { method } = context.req;
    const { outgoing } = context.env;
    // The pattern and never the path, which holds ids and whatever a stranger types.
    const route =
      matchedRoutes(context).find(({ path, method }) => method !== "ALL" && !path.includes("*"))?.path ?? "other";
    const startedAt = performance.now();
    const span = tracer.startTrace(`${method} ${route}`, { type: "custom", attributes: { method, route } });
    const closed = new Promise((resolve) => outgoing.once("close", resolve));
    await span.activate(next);

    const { user } = context.var as Partial<Env["Variables"]>;
    const { status } = context.res;
    const isQuiet =
      (method === "GET" || method === "HEAD" || route === "/api/clicks") && performance.now() - startedAt < SLOW_MS;
    // Strangers and floods must not fill the store.
    const isRoutine = status < 500 && (!user || status === 429 || isQuiet);
    span.setAttributes({ httpStatus: status, userId: user?.email, routine: isRoutine || undefined });
    void closed.then(() =>
      status >= 500 ? span.fail(context.error) : span.end(outgoing.writableFinished ? "success" : "aborted"),
    );
  };
}
