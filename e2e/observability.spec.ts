import { expect } from "@playwright/test";
import { ask, test, visit } from "./fixtures.ts";

test("a reply leads to its trace and its passages, and an opened citation is counted", async ({ page, quoting }) => {
  await visit(page, quoting, "/");
  // No other test asks this: a cached answer retrieves nothing.
  const turn = await ask(page, "How long is parental leave at full pay?");
  await expect(page).toHaveURL(/\/c\//);
  const counted = page.waitForResponse("**/api/clicks");
  await turn.getByRole("link", { name: "Citation 1" }).first().click();
  await counted;

  await turn.getByRole("link", { name: "View trace" }).click();
  await page.getByRole("treeitem", { name: /^retrieve/ }).click();
  await page.getByRole("list", { name: "Documents" }).getByRole("link", { name: "Time off" }).first().click();
  await expect(page.locator("mark").filter({ hasText: "parental leave" }).first()).toBeInViewport();

  await page.getByRole("link", { name: "Observability" }).click();
  await page.getByRole("tab", { name: "Citations" }).click();
  await page.getByRole("radio", { name: "7d" }).click();
  await expect(page).toHaveURL(/tab=citations&range=7d/);
  const figure = page.getByRole("term").filter({ hasText: "Click-through" }).locator("+ dd");
  await expect(figure).toHaveText(/^[1-9][\d.]*%$/);
  await expect(page.getByRole("region", { name: "Citations per day" }).getByRole("application")).toBeVisible();
});
