import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { expect } from "@playwright/test";
import { test, visit } from "./fixtures.ts";

const FILES = {
  ".gitignore": "build/\n*.log\n",
  "build/out.md": "Built.",
  "debug.log": "Started.",
  "logs/.gitignore": "!kept.log\n",
  "logs/kept.log": "The winch was greased.",
};

test("a dropped folder is sent without what its .gitignore excludes", async ({ page, quoting }, info) => {
  const folder = info.outputPath("repo");
  for (const [name, text] of Object.entries(FILES)) {
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), text);
  }
  await visit(page, quoting, "/admin/ingest");
  await expect(page.getByText("Drop files or folders here")).toBeVisible();
  // Only the browser itself can make a transfer that holds a folder.
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const)
    await browser.send("Input.dispatchDragEvent", { type, x: 700, y: 300, data });

  const activity = page.getByRole("region", { name: "Activity" });
  for (const name of ["repo/build", "repo/debug.log"])
    await expect(activity.getByText(`${name} skipped: .gitignore excludes it`)).toBeVisible();
  const sent = async (): Promise<{ id: string; externalId: string }[]> =>
    (await (await quoting.api.get("/api/sources", { params: { text: "repo/" } })).json()).sources;
  await expect.poll(sent).toMatchObject([{ externalId: "repo/logs/kept.log" }]);
  for (const { id } of await sent()) await quoting.api.delete(`/api/sources/${id}`);
});
