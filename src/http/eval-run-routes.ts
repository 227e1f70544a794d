import { createRoute } from "@hono/zod-openapi";
import { z } from "zod";
import { junitReport } from "../evaluate/reports/junit-report.ts";
import { markdownReport } from "../evaluate/reports/markdown-report.ts";
import { cancelRun, pinRun, startRun } from "../evaluate/runs/manage-runs.ts";
import { getResult, getRun, revealRun } from "../evaluate/runs/read-runs.ts";
import { resultDetail, runDetail, runOptions, runSummary } from "../evaluate/runs/shapes.ts";
import { requireRole } from "./guards.ts";
import { byId, done, json, jsonBody, router, type Services, shortText } from "./routing.ts";

const common = { tags: ["Evaluation"], middleware: requireRole("admin"), request: { params: byId } };
const summarised = { 200: json(runSummary, "The run") };
const REPORTS = {
  markdown: { write: markdownReport, type: "text/markdown", extension: "md" },
  junit: { write: junitReport, type: "application/xml", extension: "xml" },
};

export function evalRunRoutes({ app }: Services) {
  return router()
    .openapi(
      createRoute({
        ...common,
        method: "post",
        path: "/eval-suites/{id}/run",
        summary: "Run a suite in its graph, with your permissions",
        request: { params: byId, body: { ...jsonBody(runOptions), required: false } },
        responses: { 202: json(runSummary, "The run, queued. Follow it at /api/eval-runs/{id}.") },
      }),
      async (c) => {
        // Without a body, nothing was validated and no default was filled in.
        const options = runOptions.parse(c.req.valid("json"));
        const request = { suiteId: c.req.valid("param").id, options, runBy: "worker" } as const;
        return c.json(await startRun(app, c.var.user, request), 202);
      },
    )
    .openapi(
      createRoute({
        ...common,
        method: "get",
        path: "/eval-runs/{id}",
        summary: "A run's progress, results, comparison and gate",
        responses: { 200: json(runDetail, "The run") },
      }),
      async (c) => c.json(await getRun(app, c.var.user, c.req.valid("param").id), 200),
    )
    .openapi(
      createRoute({
        ...common,
        method: "get",
        path: "/eval-runs/{id}/report",
        summary: "Download a run's report",
        request: { params: byId, query: z.object({ format: z.enum(["markdown", "junit"]).default("markdown") }) },
        responses: { 200: { description: "Markdown or JUnit XML, masked for you" } },
      }),
      async (c) => {
        const { write, type, extension } = REPORTS[c.req.valid("query").format];
        const run = await getRun(app, c.var.user, c.req.valid("param").id);
        return c.body(write(run), 200, {
          "Content-Type": `${type}; charset=utf-8`,
          "Content-Disposition": `attachment; filename="run-${run.id}.${extension}"`,
        });
      },
    )
    .openapi(
      createRoute({
        ...common,
        method: "post",
        path: "/eval-runs/{id}/cancel",
        summary: "Stop a run",
        responses: summarised,
      }),
      async (c) => c.json(await cancelRun(app, c.var.user, c.req.valid("param").id), 200),
    )
    .openapi(
      createRoute({
        ...common,
        method: "post",
        path: "/eval-runs/{id}/pin",
        summary: "Make a run its suite's pinned baseline, and accept it even if it failed the gate",
        responses: summarised,
      }),
      async (c) => c.json(await pinRun(app, c.var.user, c.req.valid("param").id), 200),
    )
    .openapi(
      createRoute({
        ...common,
        method: "post",
        path: "/eval-runs/{id}/reveal",
        summary: "See a run's masked text for an hour. This is audited.",
        request: { params: byId, body: jsonBody(z.object({ reason: shortText.default("") })) },
        responses: done,
      }),
      async (c) => {
        await revealRun(app, c.var.user, c.req.valid("param").id, c.req.valid("json").reason);
        return c.body(null, 204);
      },
    )
    .openapi(
      createRoute({
        ...common,
        method: "get",
        path: "/eval-results/{id}",
        summary: "One case of a run, beside the same case in its baseline",
        responses: { 200: json(resultDetail, "The result") },
      }),
      async (c) => c.json(await getResult(app, c.var.user, c.req.valid("param").id), 200),
    );
}
