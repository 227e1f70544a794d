import { expect } from "@playwright/test";
import { test, untilIndexed, visit } from "./fixtures.ts";

test("an empty graph offers the demo, which answers and can be removed", async ({ page, quoting, watch }) => {
  // The status of the removed graph is asked for once more.
  watch.expectStatus(404);
  await quoting.api.post("/api/graphs/switch", { data: { name: "nothing-yet", create: true } });
  try {
    await visit(page, quoting, "/");
    await page.getByRole("button", { name: "Try a demo company" }).click();
    await expect(page.getByText("is a fictional company")).toBeVisible();
    await untilIndexed(quoting);

    await page.getByRole("button", { name: "What are our Q4 OKRs" }).click();
    await expect(page.getByRole("article")).toContainText("November 15, 2024");

    await page.goto(quoting.url);
    await page.getByRole("button", { name: "Remove the demo" }).click();
    await page.getByRole("button", { name: "Remove", exact: true }).click();
    await expect(page.getByText("You are in “default”.")).toBeVisible();
  } finally {
    await quoting.api.delete("/api/seed");
    await quoting.api.post("/api/graphs/switch", { data: { name: "default" } });
  }
});
