import { expect, test } from "vitest";
import { countOf, folderWith } from "../../test/fixtures.ts";
import { newServer } from "../../test/http-client.ts";
import { mockProvider, using } from "../../test/mock-provider.ts";
import { everythingIn, hex, newProject, otlpSpan } from "../../test/traces.ts";
import { ingestPaths } from "../app/ingest-paths.ts";
import { applyRetention } from "../traces/retention.ts";

test("lists by session, user, environment, text and errors, a page at a time", async () => {
  const server = await newServer();
  const ana = await server.as("ana@example.com", "member");
  const project = await newProject(server, ana);
  const spanOf = (trace) => {
    const attributes = {
      "session.id": `s${trace % 2}`,
      "user.id": `u${trace % 3}`,
      "deployment.environment.name": trace > 4 ? "test" : "live",
    };
    return otlpSpan({
      trace,
      id: trace,
      start: trace >> 2,
      attributes,
      status: { code: trace === 2 ? 2 : 0 },
      ...(trace === 3 && { name: "100% Refund" }),
    });
  };
  await project.post([1, 2, 3, 4, 5, 6].map(spanOf));
  const list = (query) => ana.call("GET", `${project.path}/traces?${new URLSearchParams(query)}`);
  const found = async (query) => (await list(query)).traces.map(({ traceId }) => Number(traceId));

  expect(await found({ sessionId: "s1" })).toEqual([5, 3, 1]);
  expect(await found({ userId: "u0", environment: "live" })).toEqual([3]);
  expect(await found({ text: "% refund" })).toEqual([3]);
  expect(await found({ text: hex(4, 32) })).toEqual([4]);
  expect(await found({ errors: "true" })).toEqual([2]);
  const { next, environments } = await list({ limit: 4 });
  expect([await found({ cursor: next }), environments]).toEqual([
    [2, 1],
    ["live", "test"],
  ]);
});

test("two runs are paired span by span, with what differs", async () => {
  const server = await newServer();
  const ana = await server.as("ana@example.com", "member");
  const { tracer, path } = await newProject(server, ana);
  const run = (steps) =>
    tracer.trace("agent", (root) => {
      for (const [name, input] of steps)
        root.span(name, { type: "tool", attributes: { input } }, () => root.span("inner", () => {}));
      return root;
    }).traceId;
  const [left, right] = [
    run([
      ["find", 1],
      ["find", 2],
      ["gone", 0],
    ]),
    run([
      ["find", 1],
      ["new", 0],
      ["find", 3],
    ]),
  ];
  await tracer.flush();
  const { rows } = await ana.call("GET", `${path}/traces/${left}/compare/${right}`);
  const steps = rows.filter((row) => (row.left ?? row.right).depth === 1);
  expect(rows).toHaveLength(9);
  expect(steps.map((row) => [row.left?.name, row.right?.name, ...row.differences])).toEqual([
    ["find", "find"],
    [undefined, "new"],
    ["find", "find", "input"],
    ["gone", undefined],
  ]);
});

test("a project's text is for its members; an admin sees its figures, and the rest only on the record", async () => {
  const server = await newServer();
  const [ana, li, admin] = [
    await server.as("ana@example.com"),
    await server.as("li@example.com", "viewer"),
    await server.as("a@example.com", "admin"),
  ];
  const project = await newProject(server, ana);
  let traceId;
  const attributes = {
    input: "zebrafish",
    method: "zebrafish",
    model: { deep: "zebrafish" },
    salary: 97531,
    inputTokens: 4321,
  };
  await project.tracer.trace("agent", (run) => {
    traceId = run.traceId;
    return run
      .span("ask", { type: "llm", attributes }, () => Promise.reject(new Error("zebrafish")))
      .catch(() => 97531);
  });
  await project.tracer.flush();

  expect(await li.status("GET", `${project.path}/traces/${traceId}`)).toBe(404);
  await ana.call("PUT", `${project.path}/members`, { members: ["ana@example.com", "LI@example.com"] });
  expect(await everythingIn(li, project.id, traceId)).toContain("zebrafish");
  expect(await li.status("POST", `${project.path}/keys`, { name: "x" })).toBe(403);

  const masked = await everythingIn(admin, project.id, traceId);
  expect(masked).toContain('"inputTokens":4321');
  expect(masked).not.toMatch(/zebrafish|:97531/);
  await admin.call("POST", `${project.path}/traces/${traceId}/reveal`, { reason: "Ticket 12" });
  expect(await everythingIn(admin, project.id, traceId)).toContain("zebrafish");
  expect((await ana.call("GET", `${project.path}/traces/${traceId}`)).reveals).toMatchObject([
    { email: "a@example.com" },
  ]);
  expect((await admin.call("GET", "/api/admin/audit")).events.map(({ kind }) => kind)).toEqual([
    "reveal",
    "members",
    "key",
  ]);

  await server.app.store.db
    .updateTable("audit")
    .set({ at: new Date(Date.now() - 3_700_000).toISOString() })
    .execute();
  expect(await everythingIn(admin, project.id, traceId)).not.toContain("zebrafish");
  await ana.call("DELETE", project.path);
  expect(
    await server.app.store.db.selectFrom("spans").selectAll().where("projectId", "=", project.id).execute(),
  ).toEqual([]);
});

test("in TracePilot's own traces, others' questions and unreadable or deleted sources stay hidden", async () => {
  const provider = await mockProvider();
  provider.reply = (prompt) =>
    prompt.includes("Last question") ? "Who leads the narwhal plan?" : "The plan is called zebrafish [1].";
  const server = await newServer({
    ...using(provider, "TRACEPILOT_MODEL"),
    ...using(provider, "TRACEPILOT_EMBEDDING_MODEL"),
  });
  const [asker, other] = [await server.as("a@example.com", "admin"), await server.as("b@example.com", "admin")];
  const folder = folderWith({
    "zebrafish/zebrafish.md": "# Zebrafish\n\nThe plan is called zebrafish.",
    "zebrafish/zebrafish.png": "",
  });
  await ingestPaths(server.app, [`${folder}/zebrafish`], { readers: ["a@example.com"] });
  await asker.upload({ "zebrafish.exe": "x" });
  const ask = async (query, conversationId) => (await asker.events("/api/chat", { query, conversationId })).at(-1);
  const { conversationId, reply } = await ask("What is the narwhal plan called?");
  await ask("Who leads it?", conversationId);
  await asker.call("POST", "/api/answer", { query: "What is the narwhal plan called?" });
  await asker.found("narwhal plan");
  const seenBy = (client, traceId = reply.traceId) => everythingIn(client, "tracepilot", traceId);
  const allSeenBy = async (client) => {
    const { traces } = await client.call("GET", "/api/admin/traces");
    const sync = JSON.stringify(await client.call("GET", "/api/admin/observability/sync"));
    return sync + (await Promise.all(traces.map(({ traceId }) => seenBy(client, traceId))));
  };

  const own = await asker.call("GET", `/api/admin/traces/${reply.traceId}`);
  expect(own).toMatchObject({
    name: "POST /api/chat",
    sessionId: conversationId,
    usage: { inputTokens: expect.any(Number) },
    isMasked: false,
  });
  expect(await seenBy(asker)).toMatch(/narwhal.*zebrafish/);
  expect(await allSeenBy(other)).not.toMatch(/narwhal|zebrafish|leads/i);

  const [{ id: sourceId }] = (await asker.call("GET", "/api/sources")).sources;
  for (const admin of [asker, other])
    await admin.call("PUT", `/api/sources/${sourceId}/readers`, { readers: ["b@example.com"] });
  expect(await seenBy(asker)).toContain("narwhal");
  expect(await seenBy(asker)).not.toMatch(/zebrafish/i);
  expect(await seenBy(other)).not.toMatch(/narwhal|zebrafish/i);

  await other.call("POST", `/api/projects/tracepilot/traces/${reply.traceId}/reveal`, {});
  expect(await seenBy(other)).toMatch(/narwhal.*zebrafish/);
  expect(await seenBy(asker)).not.toMatch(/zebrafish/i);
  await other.call("DELETE", `/api/sources/${sourceId}`);
  expect(await seenBy(other)).toContain("withdrawn");
  expect(await seenBy(other)).not.toMatch(/zebrafish/i);
  expect(await allSeenBy(asker)).not.toContain("is called zebrafish");
});

test("traces go at the age limit, and a project's oldest go at its size limit", async () => {
  const server = await newServer();
  const { db } = server.app.store;
  const project = await newProject(server, await server.as("ana@example.com"));
  for (const trace of [1, 2, 3, 4]) {
    await project.post([otlpSpan({ trace, id: 1 }), otlpSpan({ trace, id: 2, parent: 1 })]);
    const receivedAt = new Date(Date.now() - (4.5 - trace) * 86_400_000).toISOString();
    await db.updateTable("traces").set({ receivedAt }).where("traceId", "=", hex(trace, 32)).execute();
  }
  const keptUnder = async (retention) => {
    await applyRetention(db, retention);
    const spans = await db
      .selectFrom("spans")
      .select("traceId")
      .where("projectId", "=", project.id)
      .orderBy("traceId")
      .execute();
    return spans.map(({ traceId }) => Number(traceId));
  };
  expect(await keptUnder({ days: 3, spansPerProject: 100 })).toEqual([2, 2, 3, 3, 4, 4]);
  expect(await keptUnder({ days: 3, spansPerProject: 3 })).toEqual([4, 4]);
  expect(await countOf(server.app, "projects")).toBe(2);
});
