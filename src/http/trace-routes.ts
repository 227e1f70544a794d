import { createRoute } from "@hono/zod-openapi";
import { z } from "zod";
import { toEvalCases } from "#sdk/evals";
import type { UserReader } from "../access/reader.ts";
import { compareTraces } from "../traces/compare.ts";
import { listTraces, traceQuery } from "../traces/list-traces.ts";
import { getProject, OWN_PROJECT } from "../traces/projects.ts";
import {
  deleteTrace,
  exportTrace,
  openTrace,
  readSpan,
  revealTrace,
  type TraceAddress,
  viewTrace,
} from "../traces/read-trace.ts";
import { comparison, spanDetail, traceList, traceView } from "../traces/shapes.ts";
import { done, json, jsonBody, router, type Services, shortText } from "./routing.ts";

const tags = ["Traces"];
const path = "/projects/{projectId}/traces/{traceId}";
const params = z.object({ projectId: shortText, traceId: shortText.toLowerCase() });
const listed = { 200: json(traceList, "Newest first") };
const viewed = { 200: json(traceView, "The trace and its waterfall") };

export function traceRoutes({ app }: Pick<Services, "app">) {
  const { db } = app.store;
  // A reply's traceId must lead somewhere at once, though traces are stored in batches.
  const settled = (projectId: string) => projectId === OWN_PROJECT && app.tracing.settle();
  const list = async (user: UserReader, projectId: string, query: z.infer<typeof traceQuery>) => {
    await settled(projectId);
    return listTraces(db, await getProject(db, user, projectId), query);
  };
  const open = async (user: UserReader, address: TraceAddress) => {
    await settled(address.projectId);
    return openTrace(db, user, address);
  };

  return router()
    .openapi(
      createRoute({
        method: "get",
        path: "/projects/{projectId}/traces",
        tags,
        summary: "Find a project's traces",
        request: { params: params.pick({ projectId: true }), query: traceQuery },
        responses: listed,
      }),
      async (c) => c.json(await list(c.var.user, c.req.valid("param").projectId, c.req.valid("query")), 200),
    )
    .openapi(
      createRoute({ method: "get", path, tags, summary: "A trace", request: { params }, responses: viewed }),
      async (c) => c.json(await viewTrace(db, await open(c.var.user, c.req.valid("param"))), 200),
    )
    .openapi(
      createRoute({
        method: "get",
        path: `${path}/spans/{spanId}`,
        tags,
        summary: "A span, with its input, output and other attributes",
        request: { params: params.extend({ spanId: shortText }) },
        responses: { 200: json(spanDetail, "The span, masked for you") },
      }),
      async (c) => {
        const address = c.req.valid("param");
        const span: z.infer<typeof spanDetail> = await readSpan(db, await open(c.var.user, address), address.spanId);
        return c.json(span, 200);
      },
    )
    .openapi(
      createRoute({
        method: "get",
        path: `${path}/compare/{otherId}`,
        tags,
        summary: "Two runs, span by span",
        request: { params: params.extend({ otherId: shortText }) },
        responses: { 200: json(comparison, "The spans in pairs") },
      }),
      async (c) => {
        const { otherId, ...address } = c.req.valid("param");
        const [left, right] = [
          await open(c.var.user, address),
          await open(c.var.user, { ...address, traceId: otherId }),
        ];
        return c.json(await compareTraces(db, left, right), 200);
      },
    )
    .openapi(
      createRoute({
        method: "get",
        path: `${path}/export`,
        tags,
        summary: "Download a trace, to replay it or as an eval case",
        request: { params, query: z.object({ as: z.enum(["trace", "case"]).default("trace") }) },
        responses: { 200: { description: "One line of JSON, masked for you" } },
      }),
      async (c) => {
        const { as } = c.req.valid("query");
        const trace = await exportTrace(db, await open(c.var.user, c.req.valid("param")));
        return c.body(`${JSON.stringify(as === "case" ? toEvalCases(trace)[0] : trace)}\n`, 200, {
          "Content-Type": "application/json",
          "Content-Disposition": `attachment; filename="${as}-${trace.traceId}.jsonl"`,
        });
      },
    )
    .openapi(
      createRoute({
        method: "post",
        path: `${path}/reveal`,
        tags,
        summary: "As an admin, see a trace's masked text for an hour. This is audited.",
        request: { params, body: jsonBody(z.object({ reason: shortText.default("") })) },
        responses: done,
      }),
      async (c) => {
        const address = c.req.valid("param");
        await settled(address.projectId);
        await revealTrace(db, c.var.user, address, c.req.valid("json").reason);
        return c.body(null, 204);
      },
    )
    .openapi(
      createRoute({ method: "delete", path, tags, summary: "Delete a trace", request: { params }, responses: done }),
      async (c) => {
        await deleteTrace(db, c.var.user, c.req.valid("param"));
        return c.body(null, 204);
      },
    )
    .openapi(
      createRoute({
        method: "get",
        path: "/admin/traces",
        tags,
        summary: "TracePilot's own traces",
        request: { query: traceQuery },
        responses: listed,
      }),
      async (c) => c.json(await list(c.var.user, OWN_PROJECT, c.req.valid("query")), 200),
    )
    .openapi(
      createRoute({
        method: "get",
        path: "/admin/traces/{traceId}",
        tags,
        summary: "One of them, such as a reply's",
        request: { params: params.pick({ traceId: true }) },
        responses: viewed,
      }),
      async (c) =>
        c.json(await viewTrace(db, await open(c.var.user, { ...c.req.valid("param"), projectId: OWN_PROJECT })), 200),
    );
}
