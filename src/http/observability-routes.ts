import { createRoute } from "@hono/zod-openapi";
import { z } from "zod";
import { auditEvent, listAudit } from "../audit/audit-log.ts";
import { countPassages, listChannels } from "../sources/channels.ts";
import { recordClick } from "../traces/own/clicks.ts";
import { chatReport, reportOnChat } from "../traces/reports/chat.ts";
import { citationsReport, reportOnCitations } from "../traces/reports/citations.ts";
import { period } from "../traces/reports/period.ts";
import { reportOnRetrieval, retrievalReport } from "../traces/reports/retrieval.ts";
import { reportOnSync, syncReport } from "../traces/reports/sync.ts";
import { done, json, jsonBody, router, type Services, shortText } from "./routing.ts";

const tags = ["Observability"];

function reportRoute<const Tab extends string, Report extends z.ZodType>(tab: Tab, report: Report) {
  return createRoute({
    method: "get",
    path: `/admin/observability/${tab}` as const,
    tags,
    summary: `Figures on ${tab}`,
    request: { query: period },
    responses: { 200: json(report, "What was not measured is null") },
  });
}

export function observabilityRoutes({ app }: Services) {
  const { db } = app.store;
  const routes = router();
  for (const path of ["/admin/observability/*", "/clicks"])
    routes.use(path, (_context, next) => app.tracing.settle().then(next));

  return routes
    .openapi(reportRoute("chat", chatReport), async (c) => c.json(await reportOnChat(db, c.req.valid("query")), 200))
    .openapi(reportRoute("retrieval", retrievalReport), async (c) => {
      const asked = c.req.valid("query");
      return c.json(await reportOnRetrieval(db, asked, await countPassages(db, asked.connector)), 200);
    })
    .openapi(reportRoute("citations", citationsReport), async (c) =>
      c.json(await reportOnCitations(db, c.req.valid("query")), 200),
    )
    .openapi(reportRoute("sync", syncReport), async (c) =>
      c.json(await reportOnSync(db, c.req.valid("query"), await listChannels(db, c.var.user)), 200),
    )
    .openapi(
      createRoute({
        method: "post",
        path: "/clicks",
        tags,
        summary: "Say that you opened a passage from one of your searches or answers",
        request: { body: jsonBody(z.object({ traceId: shortText, chunkId: shortText })) },
        responses: done,
      }),
      async (c) => {
        await recordClick(db, c.var.user, c.req.valid("json"));
        return c.body(null, 204);
      },
    )
    .openapi(
      createRoute({
        method: "get",
        path: "/admin/audit",
        tags,
        summary: "Who revealed masked text, or changed a project",
        request: {
          query: z.object({
            kind: auditEvent.shape.kind.optional(),
            before: z.iso.datetime().optional(),
            limit: z.coerce.number().int().min(1).max(500).default(100),
          }),
        },
        responses: { 200: json(z.object({ events: z.array(auditEvent) }), "Newest first") },
      }),
      async (c) => c.json({ events: await listAudit(db, c.req.valid("query")) }, 200),
    );
}
