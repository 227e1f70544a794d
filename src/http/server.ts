import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { getRequestListener } from "@hono/node-server";
import { serveStatic } from "@hono/node-server/serve-static";
import { Hono } from "hono";
import { compress } from "hono/compress";
import { secureHeaders } from "hono/secure-headers";
import { createAuthenticator } from "../access/authenticator.ts";
import { perMinute } from "../access/rate-limit.ts";
import type { App } from "../app/app.ts";
import { PACKAGE_ROOT } from "../config/package.ts";
import { originOf } from "../config/settings.ts";
import { messageOf, Problem } from "../errors.ts";
import { createApi } from "./api.ts";
import { answerFailure } from "./failures.ts";
import { metricsRoute } from "./metrics-route.ts";
import { otlpRoutes } from "./otlp-routes.ts";
import type { Env, Services } from "./routing.ts";
import { traceRequests } from "./trace-requests.ts";

const WEB_ROOT = join(PACKAGE_ROOT, "dist", "web");
const DRAIN_MS = 3000;

export function createRoutes(app: App): Hono<Env> {
  const { answersPerMinute } = app.settings;
  const services: Services = {
    app,
    auth: createAuthenticator(app.store, app.settings),
    limits: {
      answers: perMinute(answersPerMinute, "questions"),
      searches: perMinute(answersPerMinute * 10, "searches"),
      requests: perMinute(Math.max(6000, answersPerMinute * 20), "requests"),
      exports: perMinute(60_000, "exports to this project"),
      signInsByAccount: perMinute(10, "attempts to sign in"),
      signInsByAddress: perMinute(300, "attempts to sign in"),
    },
  };
  return new Hono<Env>()
    .use(traceRequests(app.tracing.tracer))
    .route("/", createApi(services))
    .route("/", otlpRoutes(services))
    .route("/", metricsRoute(services));
}

/** The routes, with the web app behind them. */
function withWebApp(app: App, routes: Hono<Env>): Hono<Env> {
  return new Hono<Env>()
    .use(
      secureHeaders({
        strictTransportSecurity: false,
        // Even text that slipped into the page as markup could run no script and load nothing from elsewhere.
        contentSecurityPolicy: {
          defaultSrc: ["'self'"],
          // The PDF viewer decodes scans with WebAssembly. This allows no JavaScript to be made from text.
          scriptSrc: ["'self'", "'wasm-unsafe-eval'"],
          imgSrc: ["'self'", "data:"],
          styleSrc: ["'self'", "'unsafe-inline'"],
          objectSrc: ["'none'"],
          baseUri: ["'none'"],
          formAction: ["'self'"],
          frameAncestors: ["'none'"],
        },
      }),
    )
    .route("/", routes)
    .all("/api/*", (context) => context.notFound())
    .get("*", compress(), async (context, next) => {
      context.header(
        "Cache-Control",
        context.req.path.startsWith("/assets/") ? "public, max-age=31536000, immutable" : "no-cache",
      );
      await next();
    })
    .get("*", serveStatic({ root: WEB_ROOT }))
    .get("/assets/*", (context) => context.notFound())
    .get("*", serveStatic({ root: WEB_ROOT, path: "index.html" }))
    .notFound((context) => context.json({ error: "There is no such route." }, 404, { "Cache-Control": "no-store" }))
    .onError((error, context) => {
      const { status, ...body } = answerFailure(error, context, app.log);
      return context.json(body, status);
    });
}

export async function startServer(
  app: App,
  routes = createRoutes(app),
): Promise<{ url: string; stop(): Promise<void> }> {
  const { host, port } = app.settings;
  const server = createServer(getRequestListener(withWebApp(app, routes).fetch));
  await once(server.listen(port, host), "listening").catch((error: unknown) => {
    throw new Problem(
      "conflict",
      `Cannot listen on ${host}:${port} (${messageOf(error)}). Set PORT or HOST to another.`,
    );
  });
  return {
    url: originOf({ host, port: (server.address() as AddressInfo).port }),
    async stop() {
      const cutOff = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
      await server[Symbol.asyncDispose]();
      clearTimeout(cutOff);
    },
  };
}
