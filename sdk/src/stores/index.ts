export { FileStore } from "./file.ts";
export { type PostgresClient, PostgresStore } from "./postgres.ts";
export { type SqliteDatabase, SqliteStore } from "./sqlite.ts";
export type { TraceFilter, TraceStore } from "./trace-store.ts";
