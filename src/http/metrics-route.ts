import { Hono } from "hono";
import { bearerOf } from "../access/authenticator.ts";
import { hasRole } from "../access/reader.ts";
import { Problem } from "../errors.ts";
import { createMetrics } from "../traces/own/metrics.ts";
import { isSameSecret } from "./guards.ts";
import type { Env, Services } from "./routing.ts";

export function metricsRoute({ app, auth }: Services) {
  const registry = createMetrics(app.tracing);
  return new Hono<Env>().get("/metrics", async (context) => {
    if (!isSameSecret(bearerOf(context.req.raw.headers), app.settings.metricsToken)) {
      const signedIn = await auth.identify(context.req.raw.headers);
      if (!signedIn)
        throw new Problem(
          "unauthenticated",
          "Send TRACEPILOT_METRICS_TOKEN, or an admin's API key, as Authorization: Bearer TOKEN.",
        );
      if (!hasRole(signedIn.user, "admin")) throw new Problem("forbidden", "This needs the admin role.");
    }
    return context.body(await registry.metrics(), 200, {
      "Content-Type": registry.contentType,
      "Cache-Control": "no-store",
    });
  });
}
