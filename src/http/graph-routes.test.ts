import { expect, test } from "vitest";
import { newCompany } from "../../test/company.ts";
import { newApp } from "../../test/fixtures.ts";
import { clientFor } from "../../test/http-client.ts";

const NDA = { externalId: "nda", text: "The NDA lasts five years." };
const sourcesOf = async (client) => (await client.call("GET", "/api/sources")).sources.map((one) => one.externalId);
const namesOf = async (client) => (await client.call("GET", "/api/graphs")).graphs.map((graph) => graph.name);

test("a switch moves every route of one user, but no other user and no request that names its graph", async () => {
  const { ana, as, url } = await newCompany();
  const ben = await as("ben@example.com", "viewer");
  const script = ana.in("default");
  const { conversationId } = (await ana.events("/api/chat", { query: "What is PaymentService?" })).at(-1);

  await ana.call("POST", "/api/graphs/switch", { name: "legal", create: true });
  await ana.push({ ...NDA, readers: ["everyone"] }, { externalId: "draft", text: "An unshared draft." });
  expect(await ana.found("NDA PaymentService")).not.toContain("services");
  expect((await ana.call("POST", "/api/answer", { query: "How long does the NDA last?" })).answer).toBe(NDA.text);
  expect((await sourcesOf(ana)).sort()).toEqual(["draft", "nda"]);
  expect((await ana.call("GET", "/api/collections")).collections).toMatchObject([{ sourceCount: 2 }]);
  expect(await ana.call("GET", "/api/status")).toMatchObject({ passages: 2 });
  expect(await ana.call("GET", "/api/conversations")).toEqual({ conversations: [] });
  expect(await clientFor(url, { authorization: `Bearer ${ana.key}` }).call("GET", "/api/graphs")).toMatchObject({
    active: "legal",
  });

  expect(await sourcesOf(script)).toHaveLength(4);
  expect((await script.call("GET", "/api/conversations")).conversations).toMatchObject([{ id: conversationId }]);
  expect(await ben.call("GET", "/api/graphs")).toEqual({
    active: "default",
    graphs: [
      { name: "default", sources: 4, passages: 4, isDefault: true },
      { name: "legal", sources: 1, passages: 1, isDefault: false },
    ],
  });
  await ben.call("POST", "/api/graphs/switch", { name: "legal" });
  expect(await sourcesOf(ben)).toEqual(["nda"]);
});

test("a hidden graph is like one that does not exist, and only those who may upload can start one", async () => {
  const { ana, as } = await newCompany({}, [NDA]);
  await ana.in("merger").push(NDA);
  const [admin, viewer] = [await as("root@example.com", "admin"), await as("v@example.com", "viewer")];
  const seen = async (name) => {
    const responses = [
      await admin.send("POST", "/api/graphs/switch", { name }),
      await admin.in(name).send("POST", "/api/trace", { query: "NDA" }),
      await admin.in(name).send("GET", "/api/health"),
      await viewer.send("POST", "/api/graphs/switch", { name, create: true }),
      await admin.send("POST", "/api/graphs/switch", { name, create: true }),
      await admin.send("GET", "/api/sources"),
    ];
    return Promise.all(responses.map(async (one) => [one.status, (await one.text()).replaceAll(name, "NAME")]));
  };
  expect([await namesOf(ana), await namesOf(admin)]).toEqual([["default", "merger"], ["default"]]);
  const hidden = await seen("merger");
  expect(hidden.map(([status]) => status)).toEqual([404, 404, 404, 403, 200, 200]);
  expect(await seen("missing")).toEqual(hidden);
  // A tab that is still on a graph which was started, and is empty, goes on working.
  expect(await sourcesOf(admin.in("merger"))).toEqual([]);

  for (const name of ["", "a b", "x".repeat(65)]) {
    expect(await ana.status("POST", "/api/graphs/switch", { name, create: true })).toBe(400);
    expect(await ana.in(name).status("GET", "/api/sources")).toBe(400);
  }
  const { paths } = await ana.call("GET", "/api/openapi.json");
  expect(paths["/api/trace"].post.parameters).toMatchObject([{ name: "TracePilot-Graph", in: "header" }]);
  expect(paths["/api/sources"].get.parameters.map(({ name }) => name)).toEqual(
    expect.arrayContaining(["TracePilot-Graph", "limit"]),
  );
});

test("no index is kept for a graph without chunks", async () => {
  const app = await newApp();
  expect(await app.indexes("made-up")).not.toBe(await app.indexes("made-up"));
  const company = (await newCompany({}, [NDA])).app;
  expect(await company.indexes("default")).toBe(await company.indexes("default"));
});
