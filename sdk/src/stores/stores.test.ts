import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import Sqlite from "better-sqlite3";
import pg from "pg";
import { describe, expect, onTestFinished, test } from "vitest";
import { folderWith, newInstall } from "../../../test/fixtures.ts";
import { JsonExporter } from "../index.ts";
import { recorder } from "../testing/recorder.ts";
import { FileStore, PostgresStore, SqliteStore } from "./index.ts";

function inFile(open) {
  return () => {
    const path = join(folderWith(), "traces");
    return () => open(path);
  };
}

/** Each makes an empty place, and returns the function that opens a store on it. */
const STORES = {
  FileStore: inFile((path) => new FileStore(path)),
  "SqliteStore on node:sqlite": inFile((path) => new SqliteStore(new DatabaseSync(path))),
  "SqliteStore on better-sqlite3": inFile((path) => new SqliteStore(new Sqlite(path))),
  ...(process.env.TEST_DATABASE_URL && {
    async PostgresStore() {
      const pool = new pg.Pool({ connectionString: (await newInstall()).DATABASE_URL });
      pool.on("error", () => {});
      onTestFinished(() => pool.end());
      return () => new PostgresStore(pool);
    },
  }),
};

describe.each(Object.entries(STORES))("%s", (_name, newPlace) => {
  test("gives a trace back whole, with its late spans, to another process", async () => {
    const open = await newPlace();
    const expected = new JsonExporter();
    const { tracer, drops } = recorder({ exporter: [open(), expected] });
    const odd = "'; drop table x; -- ? $1 \0 \ud83d \u2028 \r\n 漢";
    const run = tracer.trace(odd, { sessionId: odd, attributes: { input: odd } }, (span) => span);
    run.span("late", { type: "llm", attributes: { inputTokens: 3 } }, () => odd);
    await tracer.flush();

    expect(drops).toEqual([]);
    expect(await open().get(run.traceId)).toEqual(expected.getTraces()[0]);
    expect(await open().list({ sessionId: odd })).toEqual(expected.getTraces());
    expect(await open().get("unknown")).toBeUndefined();
  });

  test("lists the newest first, by filter, from two writers", async () => {
    const open = await newPlace();
    const tracers = [open(), open()].map((exporter) => recorder({ exporter }).tracer);
    for (let at = 0; at < 6; at++) {
      tracers[at % 2].trace(`run ${at}`, { userId: at < 4 ? "ana" : "li" }, () => {});
      await new Promise((resolve) => setTimeout(resolve, 2));
    }
    await Promise.all(tracers.map((tracer) => tracer.flush()));
    const names = async (filter) => (await open().list(filter)).map((trace) => trace.name);
    expect(await names()).toHaveLength(6);
    expect(await names({ userId: "ana", limit: 2 })).toEqual(["run 3", "run 2"]);
    expect(await names({ userId: "ana", name: "run 5" })).toEqual([]);
  });
});

test("a line that a crash cut short costs only that trace", async () => {
  const path = join(folderWith(), "new folder", "traces.jsonl");
  recorder({ exporter: new FileStore(path) }).tracer.trace("before", () => {});
  appendFileSync(path, '{"traceId":"cut');
  recorder({ exporter: new FileStore(path) }).tracer.trace("after", () => {});
  expect((await new FileStore(path).list()).map((trace) => trace.name).sort()).toEqual(["after", "before"]);
});
