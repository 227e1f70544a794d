import type { Selectable } from "kysely";
import { z } from "zod";
import type { Totals } from "#sdk";
import { totalsOf } from "#sdk/toolkit";
import type { Schema } from "../store/schema.ts";
import { containsText, type Database } from "../store/store.ts";
import { storable } from "../text/storable.ts";
import type { Project } from "./projects.ts";
import type { TraceList, TraceSummary } from "./shapes.ts";

export type TraceRow = Selectable<Schema["traces"]>;

const text = z.string().trim().max(500).overwrite(storable).optional();

/** Nothing here searches inputs or outputs, so a search cannot probe masked text. */
export const traceQuery = z.object({
  text: text.describe("Part of a trace's name, session, user or service, or its whole id"),
  sessionId: text,
  userId: text,
  environment: text,
  errors: z.enum(["true", "false"]).optional().describe("Only traces in which a span failed"),
  from: z.coerce.number().optional().describe("Milliseconds since 1970"),
  to: z.coerce.number().optional(),
  cursor: z
    .string()
    .regex(/^\d+(\.\d+)?:[\da-f]{32}$/)
    .optional(),
  limit: z.coerce.number().int().min(1).max(200).default(50),
});

export async function listTraces(
  db: Database,
  project: Project,
  query: z.infer<typeof traceQuery>,
): Promise<TraceList> {
  const ofProject = db.selectFrom("traces").where("projectId", "=", project.id);
  let matching = ofProject;
  for (const field of ["sessionId", "userId", "environment"] as const)
    if (query[field]) matching = matching.where(field, "=", query[field]);
  if (query.errors === "true") matching = matching.where("errorCount", ">", 0);
  if (query.from) matching = matching.where("startTime", ">=", query.from);
  if (query.to) matching = matching.where("startTime", "<", query.to);
  const { text, cursor, limit } = query;
  if (text) {
    const fields = ["name", "sessionId", "userId", "serviceName"] as const;
    matching = matching.where((eb) =>
      eb.or([eb("traceId", "=", text.toLowerCase()), ...fields.map((field) => containsText(eb.ref(field), text))]),
    );
  }
  if (cursor) {
    const [time, traceId = ""] = cursor.split(":");
    matching = matching
      .where("startTime", "<=", Number(time))
      .where((eb) => eb("startTime", "<", Number(time)).or("traceId", "<", traceId));
  }

  const rows = await matching
    .selectAll()
    .orderBy("startTime", "desc")
    .orderBy("traceId", "desc")
    .limit(limit + 1)
    .execute();
  const traces: TraceSummary[] = [];
  for (const row of rows.slice(0, limit)) traces.push(await summaryOf(db, row));
  const last = rows.length > limit && traces.at(-1);
  const environments = await ofProject.select("environment").distinct().orderBy("environment").limit(100).execute();
  return {
    traces,
    next: last ? `${last.startTime}:${last.traceId}` : null,
    environments: environments.flatMap(({ environment }) => environment ?? []),
  };
}

export async function summaryOf(db: Database, row: TraceRow): Promise<TraceSummary> {
  const { traceId, name, status, startTime, serviceName, environment, sessionId, userId, spanCount, errorCount } = row;
  const totals: Totals = row.totals ? JSON.parse(row.totals) : await addUp(db, row);
  const labels = { serviceName, environment, sessionId, userId };
  return {
    traceId,
    name,
    status,
    startTime,
    durationMs: row.endTime - startTime,
    ...labels,
    spanCount,
    errorCount,
    ...totals,
  };
}

export function spansIn(db: Database, { projectId, traceId }: Pick<TraceRow, "projectId" | "traceId">) {
  return db
    .selectFrom("spans")
    .select(["spanId", "parentSpanId", "name", "type", "status", "startTime", "durationMs"])
    .where("projectId", "=", projectId)
    .where("traceId", "=", traceId);
}

async function addUp(db: Database, trace: TraceRow): Promise<Totals> {
  const spans = await spansIn(db, trace).select("figures").execute();
  const totals = totalsOf(spans.map((span) => ({ ...span, attributes: JSON.parse(span.figures) })));
  await db
    .updateTable("traces")
    .set({ totals: JSON.stringify(totals) })
    .where((eb) => eb.and({ projectId: trace.projectId, traceId: trace.traceId, spanCount: spans.length }))
    .execute();
  return totals;
}
