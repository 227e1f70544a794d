import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { expect, test } from "vitest";
import { createTracer, JsonExporter } from "#sdk";
import { FileStore, SqliteStore } from "#sdk/stores";
import { folderWith } from "../../test/fixtures.ts";
import { otlpRequest, otlpSpan } from "../../test/traces.ts";
import { readTraceFile } from "./trace-file.ts";

function savedTraces() {
  const folder = folderWith();
  const path = (name) => join(folder, name);
  const [json, database] = [new JsonExporter(), new Sqlite(path("traces.db"))];
  const tracer = createTracer({ exporter: [json, new FileStore(path("traces.jsonl")), new SqliteStore(database)] });
  for (const name of ["first", "zwölf"]) tracer.trace(name, (run) => run.span("step", () => {}));
  database.close();
  writeFileSync(path("traces.json"), JSON.stringify(json, null, 2));
  return path;
}

const namesIn = async (path) => (await readTraceFile(path)).spans.map((span) => span.name).sort();

test("reads what each exporter writes, also as an editor on Windows saves it", async () => {
  const path = savedTraces();
  writeFileSync(
    path("windows.jsonl"),
    `\ufeff${readFileSync(path("traces.jsonl"), "utf8").replaceAll("\n", "\r\n\r\n")}`,
  );
  for (const name of ["traces.json", "traces.jsonl", "traces.db", "windows.jsonl"])
    expect(await namesIn(path(name)), name).toEqual(["first", "step", "step", "zwölf"]);

  writeFileSync(path("otlp.json"), [1, 2].map((id) => JSON.stringify(otlpRequest([otlpSpan({ id })]))).join("\n"));
  expect(await namesIn(path("otlp.json"))).toEqual(["span 1", "span 2"]);
});

test("names each line that it cannot read, and keeps the others", async () => {
  const path = savedTraces();
  writeFileSync(path("traces.jsonl"), '{"level": "info"}\n{"traceId": "cut', { flag: "a" });
  const { spans, faults } = await readTraceFile(path("traces.jsonl"));
  expect(spans).toHaveLength(4);
  expect(faults).toEqual([expect.stringContaining(".jsonl:3: not a trace"), expect.stringContaining(".jsonl:4: ")]);
  await expect(readTraceFile(path("missing"))).rejects.toThrow(/Cannot read .*missing/);
});
