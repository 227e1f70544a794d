import { timingSafeEqual } from "node:crypto";
import type { MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { hasRole, type Role } from "../access/reader.ts";
import { Problem } from "../errors.ts";
import { MEGABYTE } from "../formats/limits.ts";
import { sha256 } from "../text/hash.ts";
import { type Env, type Services, setCookies } from "./routing.ts";

/** Every other API route needs a user, whether or not its author thought of it. */
const OPEN_ROUTES = new Set([
  "GET /api/health",
  "GET /api/auth/setup",
  "POST /api/auth/login",
  "POST /api/auth/invitation",
  "POST /api/auth/join",
]);

export function requireUser({ auth, limits }: Services): MiddlewareHandler<Env> {
  return async (context, next) => {
    const method = context.req.method === "HEAD" ? "GET" : context.req.method;
    if (OPEN_ROUTES.has(`${method} ${context.req.path}`)) return next();
    const signedIn = await auth.identify(context.req.raw.headers);
    if (!signedIn) throw new Problem("unauthenticated", "Sign in, or send an API key as Authorization: Bearer KEY.");
    await limits.requests(signedIn.user.id);
    setCookies(context, signedIn.cookies);
    context.set("user", signedIn.user);
    await next();
  };
}

export function requireRole(least: Role): MiddlewareHandler<Env> {
  return async (context, next) => {
    if (!hasRole(context.var.user, least)) throw new Problem("forbidden", `This needs the ${least} role.`);
    await next();
  };
}

/** SameSite cookies still travel between ports and subdomains, so a browser must say that our own page sent this. */
export function refuseCrossSite(publicUrl: string | undefined): MiddlewareHandler<Env> {
  return async ({ req }, next) => {
    const [site, origin] = [req.header("sec-fetch-site"), req.header("origin")];
    const isOwn = site
      ? site === "same-origin"
      : !origin || origin === publicUrl || URL.parse(origin)?.host === req.header("host");
    if (!isOwn && req.method !== "GET" && req.method !== "HEAD")
      throw new Problem("forbidden", "Requests from other sites are refused.");
    await next();
  };
}

export function limitBody(megabytes: number) {
  return bodyLimit({
    maxSize: megabytes * MEGABYTE,
    onError() {
      throw new Problem("tooLarge", `The request is larger than the limit of ${megabytes} MB.`);
    },
  });
}

export function isSameSecret(given: string | undefined, secret: string | undefined): boolean {
  return Boolean(given && secret && timingSafeEqual(Buffer.from(sha256(given)), Buffer.from(sha256(secret))));
}
