import { getConnInfo } from "@hono/node-server/conninfo";
import { createRoute } from "@hono/zod-openapi";
import type { Context } from "hono";
import { z } from "zod";
import { LONGEST_PASSWORD, SHORTEST_PASSWORD } from "../access/authenticator.ts";
import { findInvitation } from "../access/invitations.ts";
import { ROLES, type UserReader } from "../access/reader.ts";
import { hasAdmin } from "../access/users.ts";
import { byId, done, json, jsonBody, router, type Services, setCookies, shortText } from "./routing.ts";

const tags = ["Account"];
const anyPassword = z.string().max(LONGEST_PASSWORD);
const newPassword = anyPassword.min(SHORTEST_PASSWORD, `must have at least ${SHORTEST_PASSWORD} characters`);
const signedIn = {
  200: json(
    z.object({
      id: z.string(),
      email: z.string(),
      name: z.string(),
      role: z.enum(ROLES),
      viewing: z.string().optional().describe("Under `tracepilot traces`, the file that it shows"),
    }),
    "The user",
  ),
};
const key = z.object({
  id: z.string(),
  name: z.string(),
  start: z.string(),
  createdAt: z.string(),
  lastUsedAt: z.string().nullable(),
});

const profileOf = ({ id, email, name, role }: UserReader) => ({ id, email, name, role });

export function authRoutes({ app, auth, limits }: Services) {
  const { db } = app.store;
  const throttle = (context: Context) => limits.signInsByAddress(getConnInfo(context).remote.address ?? "");

  return router()
    .openapi(
      createRoute({
        method: "get",
        path: "/auth/setup",
        tags,
        security: [],
        summary: "Whether the first admin is still to be created",
        responses: { 200: json(z.object({ needed: z.boolean() }), "The state of set-up") },
      }),
      async (c) => c.json({ needed: !(await hasAdmin(db)) }, 200),
    )
    .openapi(
      createRoute({
        method: "post",
        path: "/auth/login",
        tags,
        security: [],
        summary: "Sign in",
        request: { body: jsonBody(z.object({ email: shortText, password: anyPassword })) },
        responses: signedIn,
      }),
      async (c) => {
        const { email, password } = c.req.valid("json");
        await throttle(c);
        await limits.signInsByAccount(email.toLowerCase());
        const { user, cookies } = await auth.signIn(email, password);
        setCookies(c, cookies);
        return c.json(profileOf(user), 200);
      },
    )
    .openapi(
      createRoute({
        method: "post",
        path: "/auth/invitation",
        tags,
        security: [],
        summary: "Look up the token of an invitation or set-up link",
        request: { body: jsonBody(z.object({ token: shortText })) },
        responses: {
          200: json(
            z.object({
              purpose: z.enum(["setup", "join", "password"]),
              email: z.string().nullable(),
              role: z.enum(ROLES),
            }),
            "The invitation",
          ),
        },
      }),
      async (c) => {
        await throttle(c);
        const { purpose, email, role } = await findInvitation(db, c.req.valid("json").token);
        return c.json({ purpose, email, role }, 200);
      },
    )
    .openapi(
      createRoute({
        method: "post",
        path: "/auth/join",
        tags,
        security: [],
        summary: "Use an invitation or set-up link, and sign in",
        request: {
          body: jsonBody(
            z.object({
              token: shortText,
              password: newPassword,
              name: shortText.optional(),
              email: shortText.optional().describe("For set-up only"),
            }),
          ),
        },
        responses: signedIn,
      }),
      async (c) => {
        await throttle(c);
        const { user, cookies } = await auth.join(c.req.valid("json"));
        setCookies(c, cookies);
        return c.json(profileOf(user), 200);
      },
    )
    .openapi(
      createRoute({ method: "post", path: "/auth/logout", tags, summary: "Sign out", responses: done }),
      async (c) => {
        setCookies(c, await auth.signOut(c.req.raw.headers));
        return c.body(null, 204);
      },
    )
    .openapi(
      createRoute({ method: "get", path: "/auth/me", tags, summary: "The current user", responses: signedIn }),
      (c) => c.json(profileOf(c.var.user), 200),
    )
    .openapi(
      createRoute({
        method: "post",
        path: "/auth/password",
        tags,
        summary: "Change the password, and end other sessions",
        request: { body: jsonBody(z.object({ currentPassword: anyPassword, newPassword })) },
        responses: done,
      }),
      async (c) => {
        const body = c.req.valid("json");
        await limits.signInsByAccount(c.var.user.email);
        setCookies(c, await auth.changePassword(c.req.raw.headers, body.currentPassword, body.newPassword));
        return c.body(null, 204);
      },
    )
    .openapi(
      createRoute({
        method: "get",
        path: "/keys",
        tags,
        summary: "Your API keys",
        responses: { 200: json(z.object({ keys: z.array(key) }), "The keys") },
      }),
      async (c) => c.json({ keys: await auth.listKeys(c.var.user) }, 200),
    )
    .openapi(
      createRoute({
        method: "post",
        path: "/keys",
        tags,
        summary: "Create an API key that acts as you",
        request: { body: jsonBody(z.object({ name: shortText.min(1).max(80) })) },
        responses: { 201: json(z.object({ id: z.string(), key: z.string() }), "The key, shown this once") },
      }),
      async (c) => c.json(await auth.createKey(c.var.user, c.req.valid("json").name), 201),
    )
    .openapi(
      createRoute({
        method: "delete",
        path: "/keys/{id}",
        tags,
        summary: "Revoke an API key",
        request: { params: byId },
        responses: done,
      }),
      async (c) => {
        await auth.revokeKey(c.var.user, c.req.valid("param").id);
        return c.body(null, 204);
      },
    );
}
