import { setImmediate as nextTurn } from "node:timers/promises";
import type { Selectable } from "kysely";
import { type Json, type SpanRecord, spansOf, type TraceRecord } from "#sdk";
import { amountOf, totalsOf, usageOf } from "#sdk/toolkit";
import type { Schema } from "../store/schema.ts";
import { batchesOf, type Database, lock, now, type Store } from "../store/store.ts";
import { storable } from "../text/storable.ts";
import { OWN_PROJECT } from "./projects.ts";

export const MOST_SPANS_IN_A_TRACE = 100_000;
const LONGEST_LABEL = 500;

type TraceRow = Selectable<Schema["traces"]>;

export interface ReceivedSpan extends SpanRecord {
  traceId: string;
  serviceName?: string | undefined;
  environment?: string | undefined;
}

export function receivedSpansOf(trace: TraceRecord): ReceivedSpan[] {
  const { traceId, serviceName, environment } = trace;
  return spansOf(trace).map((span) => ({ ...span, traceId, serviceName, environment }));
}

/**
 * Spans may come in any order and more than once; the first copy stays. Returns how many were refused because their
 * trace is full.
 */
export async function saveSpans(store: Store, projectId: string, spans: ReceivedSpan[]): Promise<number> {
  let refused = 0;
  for (const batch of batchesOf(spans)) {
    await store.db.transaction().execute(async (db) => {
      await lock({ ...store, db }, `traces:${projectId}`);
      refused += await saveBatch(db, projectId, batch);
    });
    await nextTurn();
  }
  return refused;
}

async function saveBatch(db: Database, projectId: string, batch: ReceivedSpan[]): Promise<number> {
  const byTrace = Map.groupBy(batch, (span) => span.traceId);
  const stored = await db
    .selectFrom("traces")
    .selectAll()
    .where("projectId", "=", projectId)
    .where("traceId", "in", [...byTrace.keys()])
    .execute();
  const known = new Map(stored.map((trace) => [trace.traceId, trace]));

  let refused = 0;
  const changes: { trace: TraceRow; spans: ReceivedSpan[] }[] = [];
  for (const [traceId, sent] of byTrace) {
    const before = known.get(traceId);
    const unseen = await withoutRepeats(db, before, sent);
    const spans = unseen.slice(0, MOST_SPANS_IN_A_TRACE - (before?.spanCount ?? 0));
    refused += unseen.length - spans.length;
    const trace = spans.reduce<TraceRow | undefined>(
      (so, span) => withSpan(so ?? newTrace(projectId, span), span),
      before,
    );
    // Adding up a long trace again for each of its batches would take quadratic time.
    if (trace && spans.length > 0)
      changes.push({ spans, trace: { ...trace, totals: before ? null : JSON.stringify(totalsOf(spans)) } });
  }
  if (changes.length === 0) return refused;

  const traces = changes.map(({ trace }) => trace);
  const columns = Object.keys(traces[0] ?? {}).filter(
    (column) => !/^(project|trace)Id$/.test(column),
  ) as (keyof TraceRow)[];
  await db
    .insertInto("traces")
    .values(traces)
    .onConflict((conflict) =>
      conflict
        .columns(["projectId", "traceId"])
        .doUpdateSet((eb) => Object.fromEntries(columns.map((column) => [column, eb.ref(`excluded.${column}`)]))),
    )
    .execute();
  await db
    .insertInto("spans")
    .values(changes.flatMap(({ spans }) => spans.map((span) => rowOf(projectId, span))))
    .execute();
  return refused;
}

async function withoutRepeats(
  db: Database,
  trace: TraceRow | undefined,
  spans: ReceivedSpan[],
): Promise<ReceivedSpan[]> {
  const unseen = new Map(spans.toReversed().map((span) => [span.spanId, span]));
  const repeats = trace
    ? await db
        .selectFrom("spans")
        .select("spanId")
        .where("projectId", "=", trace.projectId)
        .where("traceId", "=", trace.traceId)
        .where("spanId", "in", [...unseen.keys()])
        .execute()
    : [];
  for (const { spanId } of repeats) unseen.delete(spanId);
  return [...unseen.values()].reverse();
}

function newTrace(projectId: string, { traceId, startTime, status }: ReceivedSpan): TraceRow {
  const unknown = { serviceName: null, environment: null, sessionId: null, userId: null, totals: null, readers: null };
  const empty = { name: "", hasRoot: 0, spanCount: 0, errorCount: 0, sourceIds: "[]" } as const;
  return { projectId, traceId, status, startTime, endTime: startTime, receivedAt: now(), ...unknown, ...empty };
}

function withSpan(trace: TraceRow, span: ReceivedSpan): TraceRow {
  const { sessionId, userId, sourceIds, readers } = span.attributes;
  const isRoot = span.parentSpanId === null;
  const leads = isRoot === Boolean(trace.hasRoot) ? span.startTime <= trace.startTime : isRoot;
  const best = (old: string | null, given: Json | undefined) => (leads ? (label(given) ?? old) : (old ?? label(given)));
  return {
    ...trace,
    ...(leads && { name: label(span.name) ?? "", status: span.status }),
    hasRoot: isRoot ? 1 : trace.hasRoot,
    startTime: Math.min(trace.startTime, span.startTime),
    endTime: Math.max(trace.endTime, span.startTime + span.durationMs),
    serviceName: best(trace.serviceName, span.serviceName),
    environment: best(trace.environment, span.environment),
    sessionId: best(trace.sessionId, sessionId),
    userId: best(trace.userId, userId),
    spanCount: trace.spanCount + 1,
    errorCount: trace.errorCount + Number(span.status === "error"),
    ...(trace.projectId === OWN_PROJECT && {
      sourceIds: Array.isArray(sourceIds)
        ? JSON.stringify([...new Set([...JSON.parse(trace.sourceIds), ...sourceIds])])
        : trace.sourceIds,
      readers: readers ? JSON.stringify(readers) : trace.readers,
    }),
  };
}

function rowOf(projectId: string, span: ReceivedSpan): Schema["spans"] {
  const { traceId, spanId, parentSpanId, type, status, startTime, durationMs, attributes, error } = span;
  const figures = {
    ...usageOf(attributes),
    costUsd: amountOf(attributes.costUsd),
    timeToFirstTokenMs: amountOf(attributes.timeToFirstTokenMs),
    model: label(attributes.responseModel ?? attributes.model) ?? undefined,
    replayed: attributes.replayed === true || undefined,
  };
  return {
    ...{ projectId, traceId, spanId, parentSpanId, type, status, startTime, durationMs },
    name: label(span.name) ?? "",
    figures: JSON.stringify(figures),
    error: error ? JSON.stringify(error) : null,
    attributes: JSON.stringify(attributes),
  };
}

function label(value: Json | undefined): string | null {
  const isText = typeof value === "string" || typeof value === "number";
  return isText && value !== "" ? storable(String(value).slice(0, LONGEST_LABEL)) : null;
}
