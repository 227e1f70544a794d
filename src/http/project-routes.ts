import { createRoute } from "@hono/zod-openapi";
import { z } from "zod";
import { createProjectKey, keysOf, revokeProjectKey } from "../traces/project-keys.ts";
import {
  createProject,
  deleteProject,
  getProject,
  listProjects,
  membersOf,
  project,
  setMembers,
} from "../traces/projects.ts";
import { requireRole } from "./guards.ts";
import { done, json, jsonBody, router, type Services, shortText } from "./routing.ts";

const tags = ["Projects"];
const path = "/projects/{projectId}";
const params = z.object({ projectId: shortText });
const named = jsonBody(z.object({ name: shortText.min(1) }));
const projectDetail = project.extend({
  members: z.array(z.object({ email: z.string(), name: z.string() })),
  keys: z.array(z.object({ id: z.string(), name: z.string(), start: z.string(), createdAt: z.string() })),
});

export function projectRoutes({ app }: Pick<Services, "app">) {
  const { db } = app.store;

  return router()
    .openapi(
      createRoute({
        method: "get",
        path: "/projects",
        tags,
        summary: "The projects whose traces you may see",
        responses: { 200: json(z.object({ projects: z.array(project) }), "Oldest first") },
      }),
      async (c) => c.json({ projects: await listProjects(db, c.var.user) }, 200),
    )
    .openapi(
      createRoute({
        method: "post",
        path: "/projects",
        tags,
        middleware: [requireRole("member")],
        summary: "Create a project, with you as its member",
        request: { body: named },
        responses: { 201: json(project, "The project") },
      }),
      async (c) => c.json(await createProject(db, c.var.user, c.req.valid("json").name), 201),
    )
    .openapi(
      createRoute({
        method: "get",
        path,
        tags,
        summary: "A project's members and keys",
        request: { params },
        responses: { 200: json(projectDetail, "The project") },
      }),
      async (c) => {
        const found = await getProject(db, c.var.user, c.req.valid("param").projectId);
        return c.json({ ...found, members: await membersOf(db, found), keys: await keysOf(db, found) }, 200);
      },
    )
    .openapi(
      createRoute({
        method: "delete",
        path,
        tags,
        summary: "Delete a project and its traces",
        request: { params },
        responses: done,
      }),
      async (c) => {
        await deleteProject(db, c.var.user, c.req.valid("param").projectId);
        return c.body(null, 204);
      },
    )
    .openapi(
      createRoute({
        method: "put",
        path: `${path}/members`,
        tags,
        summary: "Replace a project's members",
        request: {
          params,
          body: jsonBody(z.object({ members: z.array(shortText).min(1).max(1000).describe("E-mail addresses") })),
        },
        responses: done,
      }),
      async (c) => {
        await setMembers(db, c.var.user, c.req.valid("param").projectId, c.req.valid("json").members);
        return c.body(null, 204);
      },
    )
    .openapi(
      createRoute({
        method: "post",
        path: `${path}/keys`,
        tags,
        summary: "Create a key that can only send traces to this project",
        request: { params, body: named },
        responses: { 201: json(z.object({ id: z.string(), key: z.string() }), "The key, shown this once") },
      }),
      async (c) =>
        c.json(await createProjectKey(db, c.var.user, c.req.valid("param").projectId, c.req.valid("json").name), 201),
    )
    .openapi(
      createRoute({
        method: "delete",
        path: `${path}/keys/{keyId}`,
        tags,
        summary: "Revoke a project's key",
        request: { params: params.extend({ keyId: shortText }) },
        responses: done,
      }),
      async (c) => {
        const { projectId, keyId } = c.req.valid("param");
        await revokeProjectKey(db, c.var.user, projectId, keyId);
        return c.body(null, 204);
      },
    );
}
