import { z } from "zod";
import type { Reader } from "../access/reader.ts";
import { EXTENSIONS } from "../formats/formats.ts";
import { embeddingState } from "../ingest/ingest-jobs.ts";
import { describeModel } from "../models/models.ts";
import type { App } from "./app.ts";

export const appStatus = z.object({
  passages: z.int().describe("Passages that the reader may search"),
  embedding: z
    .object({ waiting: z.int(), secondsLeft: z.int().nullable(), error: z.string().nullable() })
    .nullable()
    .describe("Set while some of them are found by keywords only"),
  models: z.array(
    z.object({
      model: z.string(),
      state: z.enum(["downloading", "building", "ready", "failed"]),
      receivedBytes: z.number().optional(),
      totalBytes: z.number().optional(),
      message: z.string(),
    }),
  ),
  answerModel: z.string().nullable().describe("Null when answers are quoted"),
  extensions: z.array(z.string()).describe("The types of file that can be uploaded"),
});

export async function statusOf(app: App, reader: Reader, graph = app.graph): Promise<z.infer<typeof appStatus>> {
  const { models } = app;
  let passages = 0;
  let waiting = 0;
  for (const [language, { chunks, embedded }] of (await app.indexes(graph)).scope(reader, {}).languages) {
    passages += chunks;
    if (models.embedders.forLanguage(language)) waiting += chunks - embedded;
  }
  return {
    passages,
    embedding: waiting > 0 ? { waiting, ...(await embeddingState(app.store, models.embedders)) } : null,
    models: models.local
      .status()
      .map(({ error, ...status }) => ({ ...status, message: describeModel({ ...status, error }) })),
    answerModel: models.answerer?.name ?? null,
    extensions: EXTENSIONS,
  };
}
