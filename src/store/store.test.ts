import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { countOf, folderWith, newApp, newInstall, openApp } from "../../test/fixtures.ts";
import { readSettings } from "../config/settings.ts";
import { currentRevision, revise } from "../sources/revision.ts";
import { openStore } from "./open-store.ts";

test("several connections can create one store at once, and then read and write in turn", async () => {
  const install = await newInstall();
  const apps = await Promise.all([openApp(install), openApp(install), openApp(install)]);
  const revisions = await Promise.all(
    [...apps, ...apps].map(({ store }) => revise(store.db, (_trx, revision) => sleep(5, revision))),
  );
  expect(revisions.sort()).toEqual([1, 2, 3, 4, 5, 6]);
});

test("reads go on during a transaction, and see none of it unless it commits", async () => {
  const app = await newApp();
  const failing = revise(app.store.db, async (trx) => {
    await trx.insertInto("groups").values({ name: "a" }).execute();
    expect(await countOf(app, "groups")).toBe(0);
    throw new Error("Undone");
  });
  await expect(failing).rejects.toThrow("Undone");
  expect([await countOf(app, "groups"), await currentRevision(app.store.db)]).toEqual([0, 0]);
});

test("a store from a newer release is refused", async () => {
  const install = await newInstall();
  const { store } = await openApp(install);
  await store.db.updateTable("counters").set({ value: 99 }).where("name", "=", "format").execute();
  await expect(openApp(install)).rejects.toThrow("Upgrade TracePilot");
});

test("what is deleted cannot be cut out of the SQLite file", async () => {
  const folder = folderWith();
  const { db } = await openStore(readSettings({ TRACEPILOT_DATA: folder }));
  await db
    .insertInto("groups")
    .values({ name: "quokka ".repeat(5000) })
    .execute();
  await db.deleteFrom("groups").execute();
  await db.destroy();
  expect(readdirSync(folder).filter((name) => readFileSync(join(folder, name)).includes("quokka"))).toEqual([]);
});
