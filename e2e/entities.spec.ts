import { expect } from "@playwright/test";
import { push, test, visit } from "./fixtures.ts";

test("an admin sees why spellings were joined, splits one off, and undoes it", async ({ page, quoting }) => {
  const id = await push(
    quoting,
    "ledger.md",
    "We moved LedgerService to a new host. The logs of ldgr_svc stay behind.",
  );
  await visit(page, quoting, "/");
  await page.getByRole("link", { name: "Entities" }).click();
  await page.getByRole("searchbox", { name: "Find a name" }).fill("ldgr");
  const entities = page.getByRole("region", { name: "All entities" });
  await expect(entities.getByText("1 entity,")).toBeVisible();
  await entities.getByText("2 spellings").click();
  await expect(entities.getByText("one abbreviates the other")).toBeVisible();

  await entities.getByRole("button", { name: "Split off ldgr_svc" }).click();
  await expect(entities.getByText("LedgerService")).toHaveCount(0);

  await entities.getByRole("button", { name: "Merge ldgr_svc with another" }).click();
  await page.getByRole("searchbox", { name: "Find the other name" }).fill("LedgerService");
  await page.getByRole("radio", { name: "LedgerService" }).check();
  await page.getByRole("dialog").getByRole("button", { name: "Merge" }).click();
  await entities.getByText("2 spellings").click();
  await expect(entities.getByText("an admin merged them")).toBeVisible();

  const undo = page.getByRole("region", { name: "Decisions" }).getByRole("button", { name: "Undo" });
  await undo.first().click();
  await expect(undo).toHaveCount(1);
  await undo.click();
  await expect(entities.getByText("2 spellings")).toBeVisible();
  await quoting.api.delete(`/api/sources/${id}`);
});
