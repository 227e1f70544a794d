import { getCookie, setCookie } from "hono/cookie";
import type { UserReader } from "../access/reader.ts";
import type { App } from "../app/app.ts";
import { Problem } from "../errors.ts";
import { isSameSecret } from "./guards.ts";
import { projectRoutes } from "./project-routes.ts";
import { router } from "./routing.ts";
import { traceRoutes } from "./trace-routes.ts";

export interface Viewing {
  file: string;
  user: UserReader;
  projectId: string;
  /** Stands in for signing in: other users of the machine can reach the port. */
  token: string;
}

/** The reading half of the trace routes, for one file and whoever has its link. */
export function createViewerApi(app: App, { file, user, projectId, token }: Viewing) {
  // Cookies ignore ports, and two viewers may run at once.
  const cookie = `tracepilot.viewer.${projectId}`;
  const api = router();
  api.get("/open/:token", (context) => {
    if (!isSameSecret(context.req.param("token"), token))
      throw new Problem("unauthenticated", "Open the link that the command printed.");
    setCookie(context, cookie, token, { httpOnly: true, sameSite: "Lax" });
    return context.redirect(`/traces/${projectId}`);
  });
  api.use("/api/*", async (context, next) => {
    if (!isSameSecret(getCookie(context, cookie), token))
      throw new Problem("forbidden", "Open the link that the command printed.");
    if (context.req.method !== "GET") throw new Problem("forbidden", "This viewer only reads.");
    context.header("Cache-Control", "no-store");
    context.set("user", user);
    await next();
  });
  const { id, email, name, role } = user;
  api.get("/api/auth/me", (context) => context.json({ id, email, name, role, viewing: file }));
  return api.route("/api", projectRoutes({ app })).route("/api", traceRoutes({ app }));
}
