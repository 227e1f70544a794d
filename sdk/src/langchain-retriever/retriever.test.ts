import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { inspect, promisify } from "node:util";
import { Document } from "@langchain/core/documents";
import { BaseRetriever } from "@langchain/core/retrievers";
import { RunnableSequence } from "@langchain/core/runnables";
import { expect, test } from "vitest";
import { INCIDENT, newCompany } from "../../../test/company.ts";
import { localServer } from "../testing/local-server.ts";
import { mockModels } from "../testing/mock-models.ts";
import { TracePilotRetriever } from "./index.ts";

const QUESTION = "Who wrote the PR that fixed the ticket behind the checkout outage?";

test("in a chain, it gives the server's results with their scores, places and hops", async () => {
  const { url, ana } = await newCompany();
  const retriever = new TracePilotRetriever({ url, apiKey: ana.key, topK: 4 });
  const shown = [];
  const callbacks = [{ handleRetrieverStart: (serialized) => shown.push(serialized) }];
  const chain = RunnableSequence.from([(input) => input.question, retriever]);
  const documents = await chain.invoke({ question: QUESTION }, { callbacks });

  const { results, traceLog } = await ana.call("POST", "/api/trace", { query: QUESTION, topK: 4 });
  expect(retriever).toBeInstanceOf(BaseRetriever);
  expect(documents.map((document) => document instanceof Document)).toEqual([true, true, true, true]);
  expect(documents).toMatchObject(
    results.map(({ text, snippet: _, ...metadata }) => ({ id: metadata.chunkId, pageContent: text, metadata })),
  );
  expect(documents.map(({ id, metadata }) => ({ chunkId: id, ...metadata.scores }))).toEqual(traceLog.scores);
  expect(documents.map(({ metadata }) => metadata.hop?.fromId)).toEqual(
    results.map(({ chunkId }) => traceLog.executionPath.graphHops.find(({ toId }) => toId === chunkId)?.fromId),
  );
  expect(shown).toHaveLength(1);
  expect(inspect([retriever, shown], { depth: null })).not.toContain(ana.key);
});

test("it searches the graph that it names, and a failure is never an empty list", async () => {
  const { url, ana } = await newCompany();
  await ana.in("legal").push({ externalId: "nda", text: "The NDA lasts five years." });
  const find = (options) => new TracePilotRetriever({ url: `${url}/`, apiKey: ana.key, ...options }).invoke("NDA");
  expect((await find({ graph: "legal" })).map(({ metadata }) => metadata.externalId)).toEqual(["nda"]);

  await expect(find({ graph: "lgeal" })).rejects.toMatchObject({
    status: 404,
    message: expect.stringContaining("no such graph"),
  });
  await expect(find({ apiKey: "tp_wrong" })).rejects.toMatchObject({ name: "TracePilotError", status: 401 });
  await expect(find({ topK: 0 })).rejects.toThrow(/400: topK/);
  const page = await localServer((_request, response) => response.end("<html>"));
  await expect(find({ url: page.url })).rejects.toThrow(/Check the url/);
  const silent = await localServer(() => {});
  await expect(find({ url: silent.url, timeoutMs: 1 })).rejects.toMatchObject({ name: "TimeoutError" });
  expect(() => find({ url: undefined })).toThrow(/url must be/);
  expect(() => find({ apiKey: undefined })).toThrow(/apiKey is missing/);
});

test("the example in the docs runs against a server", async () => {
  const { url, ana } = await newCompany();
  const cwd = new URL("../..", import.meta.url);
  const [, code] = /^```ts\n(.*?)^```/ms.exec(readFileSync(new URL("docs/langchain-retriever.md", cwd), "utf8"));
  const env = { ...process.env, ...(await mockModels()).env, TRACEPILOT_URL: url, TRACEPILOT_API_KEY: ana.key };
  const { stdout } = await promisify(execFile)(process.execPath, ["--input-type=module", "--eval", code], { cwd, env });
  expect(stdout).toContain(INCIDENT[0].title);
});
