import { type Json, type SpanRecord, spansOf, type TraceRecord } from "#sdk";
import { amountOf, isJsonObject } from "#sdk/toolkit";
import type { Schema } from "../../store/schema.ts";
import { batchesOf, type Database } from "../../store/store.ts";
import { SPANS } from "../in-span.ts";

export const HOUR_MS = 3_600_000;

export const listIn = (value: Json | undefined): Json[] => (Array.isArray(value) ? value : []);

/** Whether the trace is of a suite or a replay, whose answers and searches are no part of production. */
export const isTrial = (trace: TraceRecord) => spansOf(trace).some(({ attributes }) => attributes.isTrial);

/** Keeps what the reports need of TracePilot's own traces. Saving a trace twice changes nothing. */
export async function saveFigures(db: Database, traces: TraceRecord[]): Promise<void> {
  const counted = traces.filter((trace) => !isTrial(trace));
  const rowsOf = <Row>(counts: (span: SpanRecord) => boolean, rowOf: (span: SpanRecord, trace: TraceRecord) => Row) =>
    counted.flatMap((trace) =>
      spansOf(trace)
        .filter((span) => span.status !== "running" && counts(span))
        .map((span) => rowOf(span, trace)),
    );
  const tables = [
    ["answerFigures", rowsOf(({ name }) => name === SPANS.answer, answerRow)],
    ["searchFigures", rowsOf(({ name }) => name === SPANS.retrieve, searchRow)],
    ["syncFigures", rowsOf(({ attributes }) => "channel" in attributes, syncRow)],
  ] as const;
  for (const [table, rows] of tables)
    for (const batch of batchesOf<(typeof rows)[number]>(rows))
      await db
        .insertInto(table)
        .values(batch)
        .onConflict((conflict) => conflict.doNothing())
        .execute();
}

function measured({ spanId, startTime, status, durationMs, attributes }: SpanRecord, { traceId }: TraceRecord) {
  const connectors = `,${listIn(attributes.connectors)},`;
  return { id: spanId, traceId, at: startTime, hour: Math.floor(startTime / HOUR_MS), connectors, status, durationMs };
}

/** A trace holds one answer, so its totals and its time also cover the restating of a follow-up. */
export function answerRow(span: SpanRecord, trace: TraceRecord): Schema["answerFigures"] {
  const { attributes } = span;
  const timeIn = (...names: string[]) =>
    trace.spans.reduce((sum, one) => sum + (names.includes(one.name) ? one.durationMs : 0), 0);
  const [degraded] = listIn(attributes.degradedStages);
  return {
    ...measured(span, trace),
    durationMs: span.startTime + span.durationMs - trace.startTime,
    userId: trace.userId ?? null,
    conversation: trace.sessionId ?? trace.traceId,
    // An error's message may quote the question.
    failure: span.status === "error" ? `Failed: ${span.error?.name}` : degraded ? `Degraded: ${degraded}` : null,
    retrievalMs: timeIn(SPANS.retrieve),
    generationMs: timeIn(SPANS.write, SPANS.quote),
    inputTokens: trace.usage.inputTokens ?? 0,
    outputTokens: trace.usage.outputTokens ?? 0,
    knownCostUsd: trace.knownCostUsd,
    isUnpriced: trace.costUsd === null ? 1 : 0,
    citations: amountOf(attributes.citations) ?? 0,
    intactCitations: amountOf(attributes.intactCitations) ?? 0,
    openedCitations: 0,
    chunkIds: JSON.stringify(listIn(attributes.chunkIds)),
  };
}

function searchRow(span: SpanRecord, trace: TraceRecord): Schema["searchFigures"] {
  const documents = listIn(span.attributes.documents).filter(isJsonObject);
  const { similarityMax } = span.attributes;
  return {
    ...measured(span, trace),
    userId: trace.userId ?? null,
    chunks: documents.length,
    topSimilarity: typeof similarityMax === "number" ? similarityMax : null,
    opened: 0,
    openedInTopFive: 0,
    chunkIds: JSON.stringify(documents.map(({ id }) => id)),
  };
}

function syncRow(span: SpanRecord, trace: TraceRecord): Schema["syncFigures"] {
  const { channel, changedDocuments } = span.attributes;
  return { ...measured(span, trace), channel: String(channel), documents: amountOf(changedDocuments) ?? 0 };
}
