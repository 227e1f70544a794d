import { createRoute } from "@hono/zod-openapi";
import { z } from "zod";
import type { Reader } from "../access/reader.ts";
import { namesSeenBy, RESOLVE_JOB } from "../app/resolve-names.ts";
import { countMerges, mergeCounts } from "../entities/resolve/count-merges.ts";
import { Problem } from "../errors.ts";
import { offeredFile, refusal, refusalOf } from "../ingest/check-uploads.ts";
import { enqueuePush, enqueueUploads, pushedDocument } from "../ingest/imports.ts";
import { reportFor } from "../ingest/report-for.ts";
import { ingestReport } from "../ingest/source-writer.ts";
import { discardJob, getJob, type JobStatus, jobStatus, listJobs, MOST_LISTED, retryJob } from "../jobs/job-status.ts";
import { requireRole } from "./guards.ts";
import { inGraph } from "./in-graph.ts";
import { byId, done, json, jsonBody, router, type Services } from "./routing.ts";

const tags = ["Ingest"];
const middleware = requireRole("member");
const job = jobStatus.extend({ result: ingestReport.nullable() });
const jobInFull = job.extend({ result: z.union([ingestReport, z.object({ merges: mergeCounts })]).nullable() });
const jobs = z.object({ jobs: z.array(job) });
const file = z.instanceof(File).meta({ type: "string", format: "binary" });
const upload = z.strictObject({
  files: z.union([file, z.array(file).max(1000)], "must be one or more files"),
  readers: z
    .string()
    .optional()
    .describe("E-mail addresses, group:NAME or everyone, with commas. New files are private without it."),
});
const push = z.strictObject({ documents: z.array(pushedDocument).min(1).max(10_000) });

const listing = z.object({
  state: z
    .enum([...jobStatus.shape.state.options, "troubled"])
    .optional()
    .describe(`"troubled" gives dead letters and jobs that left a file out, up to ${MOST_LISTED.troubled}`),
});

export function ingestRoutes({ app }: Services) {
  const { db } = app.store;
  const shownTo = (reader: Reader) => async (status: JobStatus) =>
    job.parse({ ...status, result: await reportFor(db, reader, status.result) });
  const intoGraph = inGraph(app, { mayBeNew: true });

  return router()
    .openapi(
      createRoute({
        method: "post",
        path: "/ingest",
        tags,
        ...intoGraph,
        middleware: [middleware, intoGraph.middleware],
        summary: "Upload files, or push documents to upsert and delete by externalId",
        request: {
          body: { content: { "multipart/form-data": { schema: upload }, "application/json": { schema: push } } },
        },
        responses: { 202: json(jobs, "One job for each file, or one for the push") },
      }),
      async (c) => {
        const { user } = c.var;
        // Only the body that matches the content type is filled in.
        const { documents, files, readers }: Partial<z.infer<typeof push> & z.infer<typeof upload>> = {
          ...c.req.valid("json"),
          ...c.req.valid("form"),
        };
        let ids: string[];
        if (documents) {
          ids = [await enqueuePush(db, user, c.var.graph, documents)];
        } else if (files) {
          const read = await Promise.all(
            [files].flat().map(async (one) => ({ name: one.name, bytes: await one.bytes() })),
          );
          ids = await enqueueUploads(db, user, {
            graph: c.var.graph,
            files: read,
            readers: readers ? readers.split(",") : undefined,
          });
        } else {
          throw new Problem("invalid", "Send files as multipart/form-data, or {documents: [...]} as application/json.");
        }
        return c.json({ jobs: await Promise.all(ids.map((id) => getJob(db, user, id).then(shownTo(user)))) }, 202);
      },
    )
    .openapi(
      createRoute({
        method: "post",
        path: "/ingest/check",
        tags,
        middleware,
        summary: "Which files and folders are not worth uploading, by name and size. Nothing is stored.",
        request: { body: jsonBody(z.strictObject({ files: z.array(offeredFile).max(1000) })) },
        responses: { 200: json(z.object({ refusals: z.array(refusal.nullable()) }), "For each, null or why not") },
      }),
      (c) => c.json({ refusals: c.req.valid("json").files.map(refusalOf) }, 200),
    )
    .openapi(
      createRoute({
        method: "get",
        path: "/jobs",
        tags,
        middleware,
        summary: "Your jobs and, for admins, folder syncs and embedding",
        request: { query: listing },
        responses: { 200: json(jobs, `Running jobs, then the newest, up to ${MOST_LISTED.usually}`) },
      }),
      async (c) => {
        const listed = await listJobs(db, c.var.user, c.req.valid("query").state);
        return c.json({ jobs: await Promise.all(listed.map(shownTo(c.var.user))) }, 200);
      },
    )
    .openapi(
      createRoute({
        method: "get",
        path: "/jobs/{id}",
        tags,
        ...intoGraph,
        middleware: [middleware, intoGraph.middleware],
        summary: "A job",
        request: { params: byId },
        responses: { 200: json(jobInFull, "Its state") },
      }),
      async (c) => {
        const status = await getJob(db, c.var.user, c.req.valid("param").id).then(shownTo(c.var.user));
        if (status.kind !== RESOLVE_JOB || status.state !== "done") return c.json(status, 200);
        // Counted now, for this caller: a stored count would take in sources that are hidden from them.
        const merges = await countMerges(db, await namesSeenBy(app, c.var.user, c.var.graph));
        return c.json({ ...status, result: { merges } }, 200);
      },
    )
    .openapi(
      createRoute({
        method: "post",
        path: "/jobs/{id}/retry",
        tags,
        middleware,
        summary: "Queue a dead letter again",
        request: { params: byId },
        responses: { 200: json(job, "Its state") },
      }),
      async (c) => c.json(await retryJob(db, c.var.user, c.req.valid("param").id).then(shownTo(c.var.user)), 200),
    )
    .openapi(
      createRoute({
        method: "delete",
        path: "/jobs/{id}",
        tags,
        middleware,
        summary: "Discard a dead letter",
        request: { params: byId },
        responses: done,
      }),
      async (c) => {
        await discardJob(db, c.var.user, c.req.valid("param").id);
        return c.body(null, 204);
      },
    );
}
