import { expect } from "@playwright/test";
import { sourcePanel, test, visit } from "./fixtures.ts";

test("search narrows by source and date, keeps both in the address, and opens the passage", async ({
  page,
  quoting,
}) => {
  await visit(page, quoting, "/search");
  await page.getByRole("searchbox", { name: "Search your documents" }).fill("travel");
  await page.keyboard.press("Enter");
  const results = page.getByRole("list", { name: "Results" }).getByRole("link");
  const [expenses, security] = [results.filter({ hasText: "expenses.md" }), results.filter({ hasText: "security.md" })];
  await expect(expenses.locator("mark").first()).toHaveText(/travel/i);
  await expect(security.first()).toBeVisible();

  await page.getByRole("button", { name: "Filter by date" }).click();
  await page.getByLabel("From", { exact: true }).fill("2026-01-01");
  await page.getByRole("button", { name: "Apply" }).click();
  await expect(page).toHaveURL(/from=2026-01-01/);
  await expect(security.first()).toBeVisible();
  await expect(expenses).toHaveCount(0);

  await page.getByRole("button", { name: "Filter by source" }).click();
  await page.getByRole("searchbox", { name: "Find a collection or document" }).fill("expenses");
  await page.getByRole("checkbox", { name: "Travel and expenses" }).click();
  await page.keyboard.press("Escape");
  await page.reload();
  await expect(page.getByRole("button", { name: "Filter by source: Travel and expenses" })).toBeVisible();
  await page.getByRole("button", { name: "Search without filters" }).click();

  await expenses.first().click();
  await expect(sourcePanel(page).getByRole("columnheader", { name: "Hotel limit per night" })).toBeVisible();
  await expect(sourcePanel(page).locator("mark").first()).toBeInViewport();
});

test("a mangled address still searches, for exactly what was typed", async ({ page, quoting }) => {
  await visit(page, quoting, "/search?q=1.10&from=yesterday&start=x");
  await expect(page.getByRole("searchbox", { name: "Search your documents" })).toHaveValue("1.10");
  await expect(page.getByRole("button", { name: "Filter by date: Any date" })).toBeVisible();
});
