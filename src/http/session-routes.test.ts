import { expect, test } from "vitest";
import { newCompany } from "../../test/company.ts";
import { countOf } from "../../test/fixtures.ts";
import { mockProvider, numberOf, using } from "../../test/mock-provider.ts";
import { MOST_TRACES, saveTrace } from "../studio/sessions.ts";

const query = "What is PaymentService?";
const DEFINITION = "PaymentService is the gateway that charges cards";
const tracesOf = async (client, { id }) => (await client.call("GET", `/api/sessions/${id}/traces`)).traces;

test("a stream sends its search before its claims, cached or not, and the session reopens with no model", async () => {
  const provider = await mockProvider();
  provider.reply = (prompt) =>
    prompt.includes(DEFINITION) ? `${DEFINITION} [${numberOf(prompt, DEFINITION)}].` : "semantic";
  const { ana } = await newCompany(using(provider, "TRACEPILOT_MODEL"));
  const session = await ana.call("POST", "/api/sessions");
  const ask = (more) => ana.events("/api/answer/stream", { query, ...more });
  const typesOf = (events) => events.map((event) => event.type).filter((type) => type !== "status");

  const first = await ask({ sessionId: session.id, withSearch: true });
  const calls = provider.requests.length;
  const cached = await ask({ sessionId: session.id, withSearch: true });
  expect([first, cached, await ask()].map(typesOf)).toEqual([
    ["search", "claim", "reply"],
    ["search", "reply"],
    ["reply"],
  ]);

  const sent = [first, cached].map((events) => ({
    query,
    search: events.find((event) => event.search).search,
    reply: events.at(-1).reply,
  }));
  expect(sent[1].search).toEqual({ ...sent[0].search, traceId: sent[1].reply.traceId });
  expect(await tracesOf(ana, session)).toMatchObject(sent);
  expect(provider.requests).toHaveLength(calls);
  expect(await ana.call("GET", "/api/sessions")).toMatchObject({ sessions: [{ id: session.id, title: query }] });
});

test("a session keeps its title and its graph, and only its owner writes to it", async () => {
  const { app, ana, as } = await newCompany();
  const ben = await as("ben@example.com", "admin");
  const session = await ana.call("POST", "/api/sessions", { title: "Outage" });
  await ben.call("POST", "/api/trace", { query, sessionId: session.id });
  await ben.events("/api/answer/stream", { query, sessionId: session.id });
  await ana.call("POST", "/api/trace", { query, sessionId: "only-a-label" });
  expect(await countOf(app, "sessionTraces")).toBe(0);
  expect(await ben.call("GET", "/api/sessions")).toEqual({ sessions: [] });

  await ana.call("POST", "/api/graphs/switch", { name: "empty", create: true });
  const search = await ana.call("POST", "/api/trace", { query, topK: 2, sessionId: session.id });
  expect(search.results).toHaveLength(2);
  expect(await ana.call("GET", `/api/sessions/${session.id}/traces`)).toMatchObject({
    graph: "default",
    traces: [{ query, search, reply: null }],
  });
  expect(await ana.call("GET", "/api/sessions")).toEqual({ sessions: [] });
  expect((await ana.in("default").call("GET", "/api/sessions")).sessions).toMatchObject([{ title: "Outage" }]);

  const save = (at) => saveTrace(app.store.db, session, { query: `Question ${at}`, search, sourceIds: [] });
  await Promise.all(Array.from({ length: MOST_TRACES }, (_, at) => save(at)));
  const kept = (await tracesOf(ana, session)).map((trace) => trace.query);
  expect([new Set(kept).size, kept.includes(query)]).toEqual([MOST_TRACES, false]);

  await ana.call("DELETE", `/api/sessions/${session.id}`);
  await save(0);
  expect(await ana.status("GET", `/api/sessions/${session.id}/traces`)).toBe(404);
  expect(await countOf(app, "sessionTraces")).toBe(0);
});

test("a stored search and its reply are withdrawn when even an uncited source is unshared or deleted", async () => {
  const { ana, as } = await newCompany();
  const ben = await as("ben@example.com", "viewer");
  const session = await ben.call("POST", "/api/sessions", {});
  await ben.events("/api/answer/stream", { query, sessionId: session.id });
  const [stored] = await tracesOf(ben, session);
  const cited = stored.reply.citations.map((citation) => citation.sourceId);
  const { sourceId } = stored.search.results.find((result) => !cited.includes(result.sourceId));
  const withdrawn = [{ ...stored, search: null, reply: null }];

  await ana.call("PUT", `/api/sources/${sourceId}/readers`, { readers: [] });
  expect(await tracesOf(ben, session)).toEqual(withdrawn);
  await ana.call("PUT", `/api/sources/${sourceId}/readers`, { readers: ["everyone"] });
  expect(await tracesOf(ben, session)).toEqual([stored]);
  await ana.call("DELETE", `/api/sources/${sourceId}`);
  expect(await tracesOf(ben, session)).toEqual(withdrawn);
});
