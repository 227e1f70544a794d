import { mergeTraces } from "../core/merge.ts";
import type { TraceRecord } from "../core/records.ts";
import { DEFAULT_LIMIT, FILTERS, newestFirst, type TraceFilter } from "./trace-store.ts";

export type Parameter = string | number | null;

const COLUMNS = { name: "name", sessionId: "session_id", userId: "user_id" };

/** One row for each exported record. `part` makes a repeated insert harmless. */
export const SCHEMA = `
  create table if not exists tracepilot_traces (
    trace_id text not null, part text not null, name text not null, status text not null,
    start_time double precision not null, session_id text, user_id text, record text not null,
    primary key (trace_id, part));
  create index if not exists tracepilot_traces_start on tracepilot_traces (start_time);
  create index if not exists tracepilot_traces_session on tracepilot_traces (session_id);`;

export function rowOf(trace: TraceRecord): Parameter[] {
  const part = `${trace.spanId}:${trace.spans[0]?.spanId ?? ""}`;
  const { traceId, name, status, startTime, sessionId, userId } = trace;
  return [traceId, part, column(name), status, startTime, column(sessionId), column(userId), JSON.stringify(trace)];
}

/** PostgreSQL takes neither NUL nor half a surrogate pair as text. The record itself has them escaped. */
function column(text: string | undefined): string | null {
  return text?.replaceAll("\0", "").toWellFormed() ?? null;
}

/** The reading half of a store in a table. */
export abstract class SqlStore {
  /** Parameters are written `?`. */
  protected abstract select(statement: string, parameters: Parameter[]): Promise<unknown[]>;

  async get(traceId: string): Promise<TraceRecord | undefined> {
    return (await this.#read("?", [column(traceId)]))[0];
  }

  async list(filter: TraceFilter = {}): Promise<TraceRecord[]> {
    const fields = FILTERS.filter((field) => filter[field] !== undefined);
    const conditions = ["1 = 1", ...fields.map((field) => `${COLUMNS[field]} = ?`)].join(" and ");
    const newest = `select trace_id from tracepilot_traces where ${conditions}
      group by trace_id order by min(start_time) desc limit ?`;
    return newestFirst(
      await this.#read(newest, [...fields.map((field) => column(filter[field])), filter.limit ?? DEFAULT_LIMIT]),
    );
  }

  async #read(traceIds: string, parameters: Parameter[]): Promise<TraceRecord[]> {
    const rows = await this.select(`select record from tracepilot_traces where trace_id in (${traceIds})`, parameters);
    return mergeTraces(rows.map((row) => JSON.parse((row as { record: string }).record)));
  }
}
