import { join } from "node:path";
import { expect, test } from "vitest";
import { countOf, folderWith } from "../../test/fixtures.ts";
import { newServer } from "../../test/http-client.ts";
import { DEMO_GRAPH } from "../app/demo.ts";
import { openPath } from "../ingest/open-path.ts";

async function withAdmin() {
  const server = await newServer();
  const admin = await server.as("admin@example.com", "admin");
  const seed = async () => {
    const seeded = await admin.call("POST", "/api/seed");
    expect(await admin.finished({ id: seeded.jobId })).toMatchObject({ state: "done", result: { failed: [] } });
    return seeded;
  };
  const counts = async () =>
    Object.fromEntries((await admin.call("GET", "/api/graphs")).graphs.map(({ name, sources }) => [name, sources]));
  return { ...server, admin, seed, counts };
}

test("the demo is installed once, in a graph of its own, and is removed without what people added", async () => {
  const { app, as, admin, seed, counts } = await withAdmin();
  const viewer = await as("viewer@example.com", "viewer");
  expect(await viewer.call("GET", "/api/seed")).toEqual({ graph: DEMO_GRAPH, isInstalled: false, questions: [] });
  const beforeUpgrade = folderWith({ "demo/documents/old.md": "From a package that has since moved." });
  await openPath(app.store.db, DEMO_GRAPH, join(beforeUpgrade, "demo/documents"));

  const [{ suiteId }, atOnce] = await Promise.all([seed(), seed()]);
  expect(atOnce.suiteId).toBe(suiteId);
  expect(await counts()).toEqual({ default: 0, [DEMO_GRAPH]: 24 });
  expect(await countOf(app, "collections")).toBe(1);
  expect((await viewer.call("GET", "/api/seed")).questions).toHaveLength(4);

  const { sources } = await viewer.in(DEMO_GRAPH).call("GET", "/api/sources");
  await admin.call("DELETE", `/api/sources/${sources[0].id}`);
  await admin.call("DELETE", `/api/eval-suites/${suiteId}/cases/Q1`);
  await seed();
  expect(await counts()).toEqual({ default: 0, [DEMO_GRAPH]: 24 });
  expect((await admin.call("GET", `/api/eval-suites/${suiteId}`)).cases).toHaveLength(9);

  await admin.call("POST", "/api/graphs/switch", { name: DEMO_GRAPH });
  await admin.push({ externalId: "mine", text: "A note of my own." });
  await admin.call("DELETE", "/api/seed");
  expect(await counts()).toEqual({ default: 0, [DEMO_GRAPH]: 1 });
  expect(await countOf(app, "evalSuites")).toBe(0);
  expect((await admin.call("GET", "/api/seed")).isInstalled).toBe(false);

  await admin.call("DELETE", `/api/sources/${(await admin.call("GET", "/api/sources")).sources[0].id}`);
  await admin.call("DELETE", "/api/seed");
  expect(await counts()).toEqual({ default: 0 });
});
