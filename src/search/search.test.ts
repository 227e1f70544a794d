import * as fc from "fast-check";
import { expect, test } from "vitest";
import { folderWith, found, HANDBOOK, jsonLines, newApp, newInstall, newReader, openApp } from "../../test/fixtures.ts";
import { OPERATOR } from "../access/reader.ts";
import { ingestPaths } from "../app/ingest-paths.ts";
import { listCollections } from "../sources/collections.ts";
import { search } from "./search.ts";
import { topPositions } from "./top.ts";

const look = (app, question, reader = OPERATOR) => search(app, reader, { graph: "default", question, top: 10 });

test("finds by meaning, by stem and by exact identifier", async () => {
  const app = await newApp();
  await ingestPaths(app, [
    folderWith({ ...HANDBOOK, "other.md": "INFRA-421 tracks the move of the wiki to the new cluster." }),
  ]);
  const best = async (question) => (await found(app, OPERATOR, question))[0];
  expect(await best("time off for a new baby")).toBe("leave.md");
  expect(await best("INFRA-412")).toBe("oncall.html");
  expect(await best("infra-421")).toBe("other.md");

  const { results, degraded, context } = await look(app, "acknowledging pages");
  const { text, highlights } = results[0].snippet;
  expect(highlights.map(({ start, end }) => text.slice(start, end))).toEqual(["acknowledge", "page"]);
  expect(context).toMatch(/^\[1\] On-call\n/);
  expect(degraded).toEqual([]);
});

test("a reader who may see 1% gets the same full top 10 as if nothing else existed", async () => {
  const app = await newApp();
  const notes = (prefix, count, text) =>
    jsonLines(Array.from({ length: count }, (_, at) => ({ id: `${prefix}${at}`, text: `${text} ${at}.` })));
  await ingestPaths(app, [folderWith({ "a.jsonl": notes("hidden", 1200, "Hotel limit") })], {
    readers: ["ana@example.com"],
  });
  const open = `${notes("hotel", 10, "Someone mentioned a place to sleep, in note")}\n${notes("tax", 2, "Quarterly tax filing")}`;
  await ingestPaths(app, [folderWith({ "b.jsonl": open })]);
  const ids = await found(app, await newReader(app, "ben@example.com"), "hotel limit");
  expect(ids.sort()).toEqual(Array.from({ length: 10 }, (_, at) => `hotel${at}`));
});

test("filters by collection, source and date", async () => {
  const app = await newApp();
  const dated = (date) => `---\ndate: ${date}\n---\nThe hotel limit changed.`;
  await ingestPaths(app, [
    folderWith({ "old.md": dated("2020-01-31"), "new.md": dated("2024-06-01T23:00:00Z") }),
    folderWith(HANDBOOK),
  ]);
  const within = async (filter) => (await found(app, OPERATOR, "hotel limit", { filter })).sort();
  const small = (await listCollections(app.store.db, OPERATOR, "default")).find((one) => one.sourceCount === 2);
  const [{ sourceId, externalId }] = (await look(app, "hotel limit")).results;
  expect(await within({ collectionIds: [small.id] })).toEqual(["new.md", "old.md"]);
  expect(await within({ sourceIds: [sourceId] })).toEqual([externalId]);
  expect(await within({ to: "2020-01-31" })).toEqual(["old.md"]);
  expect(await within({ from: "2024-06-01", to: "2024-06-01" })).toEqual(["new.md"]);
});

test("each language is searched by models that can read it", async () => {
  const app = await newApp();
  const files = {
    "de.md": "Die Mitarbeiter erhalten für jede Dienstreise eine Pauschale von 28 Euro.",
    "zh.md": "员工每年有十五天带薪年假，需要提前两周申请。",
    "ru.md": "Пропуск в офис выдаётся на первом этаже в отделе охраны.",
    "ta.md": "ஊழியர்களுக்கு ஆண்டுக்கு பதினைந்து நாட்கள் விடுப்பு உண்டு.",
  };
  await ingestPaths(app, [folderWith({ ...HANDBOOK, ...files })]);
  const best = async (question) => {
    const { results, traceLog, degraded } = await look(app, question);
    expect(degraded).toEqual([]);
    return { id: results[0].externalId, ...traceLog.scores[0] };
  };
  const multilingual = { vector: expect.any(Number), reranker: null };
  expect(await best("Wie hoch sind die Pauschalen für Dienstreisen?")).toMatchObject({ id: "de.md", ...multilingual });
  expect(await best("年假有几天？")).toMatchObject({ id: "zh.md", ...multilingual });
  expect(await best("Где получить пропуска?")).toMatchObject({ id: "ru.md", ...multilingual });
  expect(await best("விடுப்பு")).toMatchObject({ id: "ta.md", vector: null, reranker: null });
  expect(await best("How long is parental leave?")).toMatchObject({ id: "leave.md", reranker: expect.any(Number) });
});

test("sees what another connection has written since its last search", async () => {
  const install = await newInstall();
  const [server, command] = [await openApp(install), await openApp(install)];
  const ben = await newReader(server, "ben@example.com");
  expect(await found(server, ben, "parental leave")).toEqual([]);
  const folder = folderWith(HANDBOOK);
  await ingestPaths(command, [folder]);
  expect(await look(server, "time off for a new baby", ben)).toMatchObject({
    results: { 0: { externalId: "leave.md" } },
    degraded: [],
  });
  await ingestPaths(command, [folder], { readers: ["ana@example.com"] });
  expect(await look(server, "parental leave", ben)).toMatchObject({ results: [], context: "" });
});

test("the top positions are those that sorting would give", async () => {
  const scores = fc.array(fc.integer({ min: 0, max: 30 }), { maxLength: 300, size: "max" });
  await fc.assert(
    fc.property(scores, fc.integer({ min: 1, max: 20 }), (all, limit) => {
      const top = topPositions(Float32Array.from(all), limit, 0, []).map((position) => all[position]);
      expect(top).toEqual(
        all
          .filter(Boolean)
          .sort((a, b) => b - a)
          .slice(0, limit),
      );
    }),
    { seed: 1 },
  );
});

test("a snippet keeps table rows apart", async () => {
  const app = await newApp();
  await ingestPaths(app, [folderWith({ "hotels.md": HANDBOOK["travel/hotels.md"] })]);
  const { results } = await search(app, OPERATOR, { graph: app.graph, question: "Lisbon", top: 1 });
  expect(results[0].snippet.text).toContain("Approver: Team lead · City: Oslo");
});
