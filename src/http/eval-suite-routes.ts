import { createRoute } from "@hono/zod-openapi";
import { z } from "zod";
import { Problem } from "../errors.ts";
import { newCase, suiteCase } from "../evaluate/suite.ts";
import { readNamedSuite, readSuite } from "../evaluate/suite-file.ts";
import { requireSuite } from "../evaluate/suites/find-suites.ts";
import { getSuite, listSuites } from "../evaluate/suites/read-suites.ts";
import { suiteDetail, suiteSummary } from "../evaluate/suites/shapes.ts";
import { addCase, deleteSuite, replaceCase, saveSuite } from "../evaluate/suites/write-suites.ts";
import { requireRole } from "./guards.ts";
import { inGraph } from "./in-graph.ts";
import { byId, done, json, jsonBody, router, type Services, shortText } from "./routing.ts";

const common = { tags: ["Evaluation"], middleware: requireRole("admin") };
const request = { params: byId };
const byCase = byId.extend({ caseId: z.string() });

const upload = z.object({
  file: z.instanceof(File).meta({ type: "string", format: "binary" }).describe("JSON or JSON Lines"),
  name: shortText.optional().describe("Left out, it is the name that the file states, or else the file's own"),
});
const written = z.object({ name: shortText, cases: z.array(z.unknown()).describe("It may start empty") });
const replacing = z.object({
  replace: z.enum(["true", "false"]).optional().describe("A suite of that name takes these cases, and keeps its runs"),
});

export function evalSuiteRoutes({ app }: Services) {
  const chosenGraph = inGraph(app);

  return router()
    .openapi(
      createRoute({
        ...common,
        method: "get",
        path: "/eval-suites",
        summary: "The suites of every graph that you can see",
        responses: { 200: json(z.object({ suites: z.array(suiteSummary) }), "By name") },
      }),
      async (c) => c.json({ suites: await listSuites(app, c.var.user) }, 200),
    )
    .openapi(
      createRoute({
        ...common,
        ...chosenGraph,
        middleware: [common.middleware, chosenGraph.middleware],
        method: "post",
        path: "/eval-suites",
        summary: "Store a suite, for the graph that you are in",
        request: {
          query: replacing,
          body: { content: { "multipart/form-data": { schema: upload }, "application/json": { schema: written } } },
        },
        responses: { 201: json(suiteDetail, "The suite") },
      }),
      async (c) => {
        // Only the body that matches the content type is filled in.
        const { file, name, cases }: Partial<z.infer<typeof upload> & z.infer<typeof written>> = {
          ...c.req.valid("json"),
          ...c.req.valid("form"),
        };
        if (!file && !cases)
          throw new Problem("invalid", "Send a file as multipart/form-data, or {name, cases} as application/json.");
        const read = file
          ? readNamedSuite(file.name, await file.bytes())
          : { name: "", cases: cases?.length ? readSuite(JSON.stringify(cases)) : [] };
        const suite = { graph: c.var.graph, name: name || read.name, cases: read.cases };
        const id = await saveSuite(app.store.db, suite, { replace: c.req.valid("query").replace === "true" });
        return c.json(await getSuite(app, c.var.user, id), 201);
      },
    )
    .openapi(
      createRoute({
        ...common,
        method: "get",
        path: "/eval-suites/{id}",
        summary: "A suite, with its cases and its last 30 runs",
        request,
        responses: { 200: json(suiteDetail, "The suite") },
      }),
      async (c) => c.json(await getSuite(app, c.var.user, c.req.valid("param").id), 200),
    )
    .openapi(
      createRoute({
        ...common,
        method: "get",
        path: "/eval-suites/{id}/download",
        summary: "A suite as a file, which can be uploaded or run",
        request,
        responses: { 200: { description: "JSON: {name, cases}" } },
      }),
      async (c) => {
        const { id, name, cases } = await requireSuite(app, c.var.user, c.req.valid("param").id);
        return c.body(`${JSON.stringify({ name, cases }, null, 2)}\n`, 200, {
          "Content-Type": "application/json",
          "Content-Disposition": `attachment; filename="suite-${id}.json"`,
        });
      },
    )
    .openapi(
      createRoute({
        ...common,
        method: "post",
        path: "/eval-suites/{id}/cases",
        summary: "Add a case",
        request: { ...request, body: jsonBody(newCase) },
        responses: { 201: json(suiteCase, "The case") },
      }),
      async (c) => c.json(await addCase(app, c.var.user, c.req.valid("param").id, c.req.valid("json")), 201),
    )
    .openapi(
      createRoute({
        ...common,
        method: "put",
        path: "/eval-suites/{id}/cases/{caseId}",
        summary: "Rewrite a case. It keeps its id and its place.",
        request: { params: byCase, body: jsonBody(newCase) },
        responses: done,
      }),
      async (c) => {
        await replaceCase(app, c.var.user, c.req.valid("param"), c.req.valid("json"));
        return c.body(null, 204);
      },
    )
    .openapi(
      createRoute({
        ...common,
        method: "delete",
        path: "/eval-suites/{id}/cases/{caseId}",
        summary: "Remove a case. Earlier runs keep it.",
        request: { params: byCase },
        responses: done,
      }),
      async (c) => {
        await replaceCase(app, c.var.user, c.req.valid("param"));
        return c.body(null, 204);
      },
    )
    .openapi(
      createRoute({
        ...common,
        method: "delete",
        path: "/eval-suites/{id}",
        summary: "Delete a suite and its runs",
        request,
        responses: done,
      }),
      async (c) => {
        await deleteSuite(app, c.var.user, c.req.valid("param").id);
        return c.body(null, 204);
      },
    );
}
