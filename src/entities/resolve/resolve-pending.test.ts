import { rmSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { countOf, folderWith, newApp, newInstall, openApp, writeFiles } from "../../../test/fixtures.ts";
import { mockProvider, using } from "../../../test/mock-provider.ts";
import { OPERATOR } from "../../access/reader.ts";
import { ingestPaths } from "../../app/ingest-paths.ts";
import { namesSeenBy } from "../../app/resolve-names.ts";
import { search } from "../../search/search.ts";
import { describeEntities } from "./describe-entities.ts";
import { MAX_CALLS, MAX_FAILURES } from "./resolve-pending.ts";
import { listEntities } from "./review.ts";

const LIKE_NAMES = {
  "a.txt": "We asked Ana Ruiz to restart notification-service.",
  "b.txt": "We asked Ana M. Ruiz to restart notifications-service.",
};

async function entitiesIn(app, ...keys) {
  const seen = await namesSeenBy(app, OPERATOR, app.graph);
  const entities = new Set(keys.map((key) => seen.view.entityOf(key)));
  return describeEntities(app.store.db, OPERATOR, seen, [...entities]);
}

test("spellings of one service meet, and numbers and namesakes do not", async () => {
  const app = await newApp();
  const folder = folderWith({
    "a.md": "We broke PaymentService, and PR #5818 fixed it.\n\nAuthor: Ana Ruiz (ana@one.example)",
    "b.md": "We moved payment-service in PR #5819.\n\nAuthor: Ana Ruiz (ana@two.example)",
    "c.md": "We keep the logs of pay_svc for a week.",
  });
  const { merges } = await ingestPaths(app, [folder]);
  expect(await entitiesIn(app, "paymentservice", "paysvc")).toEqual([
    { id: "paymentservice", label: "PaymentService", type: "Service" },
  ]);
  expect(await entitiesIn(app, "pr5818", "pr5819", "ana@one.example", "ana@two.example")).toHaveLength(4);
  expect(merges).toEqual({ spelling: 4, embedding: 0, model: 0, admin: 0, forReview: 0 });

  rmSync(join(folder, "b.md"));
  await ingestPaths(app, [folder]);
  expect(await entitiesIn(app, "ana@one.example", "anaruiz")).toMatchObject([{ label: "Ana Ruiz", type: "Person" }]);
});

test("embedding merges the obvious, leaves people for review, and forgets names that have gone", async () => {
  const app = await newApp();
  const folder = folderWith(LIKE_NAMES);
  expect((await ingestPaths(app, [folder])).merges).toMatchObject({ embedding: 1, model: 0, forReview: 1 });
  expect(await entitiesIn(app, "notificationservice", "notificationsservice")).toHaveLength(1);
  expect(await entitiesIn(app, "anaruiz", "anamruiz")).toHaveLength(2);

  rmSync(join(folder, "b.txt"));
  await ingestPaths(app, [folder]);
  expect(await countOf(app, "nameVerdicts")).toBe(0);
});

test.each([
  ["YES", { model: 1, forReview: 0 }],
  ["<think>No middle name.</think>\nYes.", { model: 1, forReview: 0 }],
  ["NO", { model: 0, forReview: 0 }],
  ["Yes, unless they are cousins", { model: 0, forReview: 0 }],
  [{ status: 400 }, { model: 0, forReview: 1 }],
  [
    { text: "YES", ending: "drop" },
    { model: 0, forReview: 1 },
  ],
])("a language model that replies %j is asked once, and gives %j", async (reply, merges) => {
  const provider = await mockProvider();
  provider.reply = () => reply;
  const app = await newApp(using(provider, "TRACEPILOT_MODEL"));
  const folder = folderWith(LIKE_NAMES);
  expect(await ingestPaths(app, [folder])).toMatchObject({ merges, degraded: [] });
  expect(await ingestPaths(app, [folder])).toMatchObject({ merges });
  expect(provider.requests).toHaveLength(1);
  const { temperature, messages } = provider.requests[0].body;
  expect(temperature).toBe(0);
  expect(JSON.parse(messages.at(-1).content).map(({ name }) => name)).toEqual(["ana ruiz", "ana m ruiz"]);
});

test("a run's calls are bounded, and what failed is asked again after the next change", async () => {
  const provider = await mockProvider();
  provider.reply = () => ({ status: 400 });
  const install = await newInstall({
    ...using(provider, "TRACEPILOT_MODEL"),
    ...using(provider, "TRACEPILOT_EMBEDDING_MODEL"),
  });
  const app = await openApp(install);
  const calls = () => provider.requests.filter(({ path }) => !path.endsWith("/embeddings")).length;
  const letters = [..."bcdfghjklmn"];
  const surnames = letters.flatMap((one) => letters.map((other) => `Ro${one}a${other}`));
  const lines = surnames.map((surname) => `We met Ana Eva ${surname}. We met Ana Eva M. ${surname}.`);
  const folder = folderWith({ "people.txt": lines.join("\n") });
  const { merges } = await ingestPaths(app, [folder]);
  expect(merges.forReview).toBeGreaterThan(MAX_CALLS);
  expect(calls()).toBe(MAX_FAILURES);

  provider.reply = () => "YES";
  const embedded = provider.embedded.length;
  writeFiles(folder, { "other.txt": "nothing new" });
  expect((await ingestPaths(app, [folder])).merges.model).toBe(MAX_CALLS);
  expect(calls()).toBe(MAX_FAILURES + MAX_CALLS);
  expect(provider.embedded).toHaveLength(embedded + 1);
});

test("after any edits and deletions, search gives what a rebuild would", { timeout: 300_000 }, async () => {
  const sentences = [
    "The outage began in PaymentService, and PR #5818 fixed it.",
    "We moved payment-service to Lisbon in PR #5819.",
    "The logs of pay_svc go to notification-service.",
    "Salaries come from payroll-service.",
    "The pager of notifications-service is held by Ana Ruiz.",
    "Ana Ruiz <ana@one.example> wrote PR #5818.",
    "Ana Ruiz <ana@two.example> wrote PR #5819.",
  ];
  const questions = ["Who wrote the PR that fixed the outage in pay_svc?", "Who holds the pager for the logs?"];
  const text = fc.subarray(sentences, { minLength: 1, maxLength: 2 }).map((some) => some.join(" "));
  const edit = fc.tuple(fc.constantFrom("a.txt", "b.txt", "c.txt", "d.txt", "e.txt"), fc.option(text, { freq: 4 }));
  const rounds = fc.array(fc.array(edit, { minLength: 2, maxLength: 5 }), { minLength: 2, maxLength: 3 });

  const outcomeOf = async (app) => {
    const seen = await namesSeenBy(app, OPERATOR, app.graph);
    const entities = await listEntities(app.store.db, seen, { text: "", merged: false, limit: 100, offset: 0 });
    const searches = [];
    for (const question of questions) {
      const { results, nodes } = await search(app, OPERATOR, { graph: app.graph, question, top: 10 });
      const nameOf = (chunkId) => results.find((result) => result.chunkId === chunkId).externalId;
      searches.push({
        results: results.map(({ externalId, text, score }) => ({ externalId, text, score: score.toFixed(4) })),
        nodes: nodes.map((node) => ({ ...node, score: node.score.toFixed(4), chunkIds: node.chunkIds.map(nameOf) })),
      });
    }
    return { entities, searches, verdicts: await countOf(app, "nameVerdicts") };
  };

  // One store takes every run's edits, and the fresh ones borrow its loaded models.
  const edited = await newApp();
  const folder = folderWith({ "kept.txt": "The office is closed on Sundays." });
  await fc.assert(
    fc.asyncProperty(rounds, async (batches) => {
      for (const batch of batches) {
        for (const [file, content] of batch) {
          if (content === null) rmSync(join(folder, file), { force: true });
          else writeFiles(folder, { [file]: content });
        }
        await ingestPaths(edited, [folder]);
        await edited.indexes(edited.graph);
      }
      const fresh = { ...(await newApp()), models: edited.models };
      await ingestPaths(fresh, [folder]);
      expect(await outcomeOf(edited)).toEqual(await outcomeOf(fresh));
    }),
    { seed: 1, numRuns: 8, endOnFailure: true },
  );
});
