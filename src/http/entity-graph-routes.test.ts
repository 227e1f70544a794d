import { expect, test } from "vitest";
import { embedded, INCIDENT, newCompany } from "../../test/company.ts";
import { clientFor } from "../../test/http-client.ts";
import { mockProvider, numberOf, using } from "../../test/mock-provider.ts";
import { keyOf } from "../entities/name-key.ts";
import { NEIGHBOURS } from "../studio/subgraph.ts";

const nodeId = keyOf("PaymentService");
const DEFINITION = "PaymentService is the gateway that charges cards.";
const subgraphOf = (client, ...names) => client.call("POST", "/api/subgraph", { nodeIds: names.map(keyOf) });
const edgeOf = ({ edges }, ...names) =>
  edges.find(({ fromId, toId }) => names.every((name) => [fromId, toId].includes(keyOf(name))));
const note = (externalId, text) => ({ externalId, title: "", text });

async function expectExact(client, { sourceId, charStart, charEnd, quote }) {
  const { version } = await client.call("GET", `/api/sources/${sourceId}`);
  expect(version.text.slice(charStart, charEnd)).toBe(quote);
}

test("an edge is surer for nearer names and for independent sources, and quotes its sentence", async () => {
  const { ana } = await newCompany({}, [
    note("near", "We found that OPS-1 blocks OPS-2. Later we opened OPS-3."),
    { externalId: "subject", title: "OPS-1", text: "It is slow. It was split from OPS-4." },
  ]);
  const before = await subgraphOf(ana, "OPS-1", "no such thing");
  const [sentence, subject, chunk] = ["OPS-2", "OPS-4", "OPS-3"].map((name) => edgeOf(before, "OPS-1", name));
  expect(sentence.confidence).toBeGreaterThan(subject.confidence);
  expect(subject.confidence).toBeGreaterThan(chunk.confidence);
  expect([sentence, subject].map(({ evidence }) => evidence.quote)).toEqual([
    "We found that OPS-1 blocks OPS-2.",
    "It was split from OPS-4.",
  ]);
  for (const { evidence } of before.edges) await expectExact(ana, evidence);
  expect(before.nodes.filter((node) => node.isRequested)).toEqual([
    { id: keyOf("OPS-1"), label: "OPS-1", type: "Ticket", passages: 2, isRequested: true },
  ]);

  const confidence = async () => edgeOf(await subgraphOf(ana, "OPS-1"), "OPS-1", "OPS-2").confidence;
  await ana.push(note("copy", "We found that OPS-1 blocks OPS-2."));
  expect(await confidence()).toBe(sentence.confidence);
  await ana.push(note("second", "We cannot start OPS-2 before OPS-1."));
  expect(await confidence()).toBeGreaterThan(sentence.confidence);
  expect(await subgraphOf(ana)).toEqual({ nodes: [], edges: [] });
  expect(await ana.status("POST", "/api/subgraph", { nodeIds: Array(51).fill("x") })).toBe(400);
});

test("a hub shows a few neighbours, and still its edge to another requested entity", async () => {
  const notes = Array.from({ length: 30 }, (_, at) => note(`note-${at}`, `We tied HUB-1 to OPS-${at + 1}.`));
  const { ana } = await newCompany({}, [
    ...notes,
    ...notes.map((_, at) => note(`${at}`, `We shut HUB-2 ${at} times.`)),
  ]);
  expect((await subgraphOf(ana, "HUB-1")).nodes).toHaveLength(1 + NEIGHBOURS.each);
  await ana.push(note("last", "We merged HUB-2 into HUB-1."));
  expect(edgeOf(await subgraphOf(ana, "HUB-1", "HUB-2"), "HUB-1", "HUB-2").evidence.externalId).toBe("last");
});

test("without a model a summary is the defining sentence, and 25 at once against a limit of 10 give 10", async () => {
  const { ana } = await newCompany({ TRACEPILOT_RATE_LIMIT: "10" });
  const responses = await Promise.all(Array.from({ length: 25 }, () => ana.send("POST", "/api/summarize", { nodeId })));
  const { 200: served, 429: refused } = Object.groupBy(responses, (response) => response.status);
  expect([served.length, refused.length]).toEqual([10, 15]);
  const summary = await served[0].json();
  expect(summary).toMatchObject({ label: "PaymentService", summary: DEFINITION, model: null, degraded: [] });
  await expectExact(ana, summary.citations[0]);
});

test("a summary comes from the page about the entity, past its fields", async () => {
  const { ana } = await newCompany({}, [
    note("chat", "ClaimRelay is a pain. clm_relay stores the number as an integer."),
    { externalId: "page", title: "ClaimRelay", text: "Aliases: claim-relay, clm_relay\n\nSubmits claims to insurers." },
  ]);
  expect(await ana.call("POST", "/api/summarize", { nodeId: "claimrelay" })).toMatchObject({
    summary: "Submits claims to insurers.",
  });
});

test("a model's summary is one grounded sentence, kept until the store changes, or else quoted", async () => {
  const provider = await mockProvider();
  const { ana } = await newCompany(using(provider, "TRACEPILOT_MODEL"));
  const summarize = () => ana.call("POST", "/api/summarize", { nodeId });

  provider.reply = () => "Penguins juggle 9000 marbles [1].";
  expect(await summarize()).toMatchObject({ summary: DEFINITION, model: null, degraded: [{ stage: "generation" }] });

  provider.reply = (prompt) =>
    `PaymentService charges cards [${numberOf(prompt, DEFINITION)}]. Every service has an owner [1].`;
  const written = await summarize();
  expect(written).toMatchObject({ summary: "PaymentService charges cards.", citations: [{ quote: DEFINITION }] });
  expect(written.model).toContain("small");
  provider.reply = () => "NO_ANSWER";
  expect(await summarize()).toEqual(written);

  await ana.push({ externalId: "services", deleted: true });
  expect(JSON.stringify(await summarize())).not.toContain("cards");
});

test("suggestions fit the types, skip junk, and find their sources", async () => {
  const junk = ["a", "b", "c", "d"].map((id) =>
    note(id, "The helper `x_y()` is a thing, as is https://example.com/a."),
  );
  const { ana } = await newCompany({}, [...INCIDENT, ...junk]);
  const { suggestions } = await ana.call("GET", "/api/suggestions");
  expect(suggestions).toEqual(
    expect.arrayContaining([
      { question: "Who wrote the PR for INFRA-412?", type: "relational", nodeIds: [keyOf("INFRA-412")] },
      { question: "What is PaymentService?", type: "semantic", nodeIds: [nodeId] },
    ]),
  );
  expect(JSON.stringify(suggestions)).not.toMatch(/x_y|example|Our services/);
  expect(await ana.found("Who wrote the PR for INFRA-412?")).toContain("pull");

  await ana.call("POST", "/api/graphs/switch", { name: "empty", create: true });
  expect(await ana.call("GET", "/api/suggestions")).toEqual({ suggestions: [] });
});

test("health is open, and counts entities for those who are signed in", async () => {
  const { ana, anonymous, url } = await newCompany({}, [note("a", "We tied OPS-1 to OPS-2, and then shut OPS-1.")]);
  for (const stranger of [anonymous.in("any"), clientFor(url, { authorization: "Bearer tp_wrong" })])
    expect(await stranger.call("GET", "/api/health")).toEqual({ status: "ok" });
  const { nodes } = await ana.call("GET", "/api/health");
  await ana.push(note("a", "We tied OPS-1 to OPS-2, and then shut OPS-3."));
  expect(await ana.call("GET", "/api/health")).toEqual({ status: "ok", nodes: nodes + 1 });
});

test("a hidden source shows in no response and changes no count, even for an admin", async () => {
  const { ana, as } = await newCompany();
  const admin = await as("root@example.com", "admin");
  const nodeIds = ["PaymentService", "INFRA-412", "ZEBRA-9", "ZebraLedger", "Zebra Quillfeather"].map(keyOf);
  const shownTo = async (client) => {
    const responses = await Promise.all([
      ...["graphs", "health", "suggestions", "status"].map((path) => client.send("GET", `/api/${path}`)),
      client.send("POST", "/api/subgraph", { nodeIds }),
      ...nodeIds.map((id) => client.send("POST", "/api/summarize", { nodeId: id })),
    ]);
    return Promise.all(responses.map(async (response) => [response.status, await response.json()]));
  };
  const before = await shownTo(admin);

  const text = `PaymentService (ZebraLedger) is a front for ZEBRA-9, says Zebra Quillfeather. ZEBRA-9 caused INFRA-412.`;
  const hidden = ["PaymentService", "INFRA-412", "ZEBRA-9"].map((title) => ({
    externalId: `zebra ${title}`,
    title,
    text,
  }));
  await ana.push(...hidden);
  await ana.in("zebra").push(...hidden);
  await embedded(ana);
  // The owner goes first, to fill the caches.
  expect(JSON.stringify(await shownTo(ana))).toMatch(/ZEBRA-9/);
  expect(await shownTo(admin)).toEqual(before);

  const session = await admin.call("POST", "/api/sessions");
  const request = { query: "What caused INFRA-412 in PaymentService?", sessionId: session.id, withSearch: true };
  await ana.events("/api/answer/stream", request);
  const events = await admin.events("/api/answer/stream", request);
  const { traces } = await admin.call("GET", `/api/sessions/${session.id}/traces`);
  expect(traces).toMatchObject([{ reply: events.at(-1).reply }]);
  expect(JSON.stringify([before, events, traces])).not.toMatch(/zebra|quillfeather/i);
});
