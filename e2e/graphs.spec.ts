import { expect, type Page } from "@playwright/test";
import { ask, push, untilIndexed, visit } from "./fixtures.ts";
import { switchTo, test } from "./incidents.ts";

const switcherOf = (page: Page, graph: string) => page.getByRole("button", { name: `Graph: ${graph}` });

test("a switch moves its own tab, and lasts through a reload", async ({ page, incidents }) => {
  await visit(page, incidents, "/search?q=checkout+or+laptop");
  const results = page.getByRole("list", { name: "Results" });
  await expect(results).toContainText("Checkout design");
  const other = await page.context().newPage();
  await other.goto(incidents.url);
  await expect(switcherOf(other, "incidents")).toBeVisible();

  let loads = 0;
  page.on("load", () => loads++);
  await switcherOf(page, "incidents").click();
  await expect(page.getByRole("menuitemradio", { checked: true })).toContainText("12 documents · 12 passages");
  await page.getByRole("menuitemradio", { name: "default" }).click();
  await expect(results).toContainText("security.md");
  await expect(results).not.toContainText("Checkout design");
  expect(loads).toBe(0);
  await page.reload();
  await expect(switcherOf(page, "default")).toBeVisible();

  await other.reload();
  await expect(await ask(other, "When is soup served?")).toContainText("Tuesdays");
  await expect(other).toHaveURL(/\/c\//);
  await switcherOf(other, "incidents").click();
  await other.getByRole("menuitemradio", { name: "default" }).click();
  await expect(other).toHaveURL(`${incidents.url}/`);
  await expect(switcherOf(other, "default")).toBeVisible();
  await expect(other.getByRole("link", { name: "When is soup served?" })).toBeHidden();
});

test("a new graph starts empty, and takes its tab's uploads", async ({ page, incidents, watch }) => {
  watch.expectStatus(400);
  await visit(page, incidents, "/studio");
  await switcherOf(page, "incidents").click();
  await page.getByRole("menuitem", { name: "New graph" }).click();
  await page.getByLabel("Name").fill("two words");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("letters, digits");
  await page.getByLabel("Name").fill("legal");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { name: "Add your first documents" })).toBeVisible();

  await switchTo(incidents, "default");
  await page.getByRole("link", { name: "Add documents" }).click();
  const file = { name: "nda.md", mimeType: "text/markdown", buffer: Buffer.from("# NDA\n\nIt lasts five years.") };
  await page.locator("input[type=file]").first().setInputFiles(file);
  await expect(page.getByRole("region", { name: "Documents", exact: true })).toContainText("NDA");
  await untilIndexed(incidents);
  const { graphs } = await (await incidents.api.get("/api/graphs")).json();
  expect(graphs).toContainEqual(expect.objectContaining({ name: "legal", sources: 1 }));
});

test("a viewer sees no switcher for one graph, and leaves a graph that vanishes", async ({
  page,
  incidents,
  watch,
}) => {
  watch.expectStatus(404);
  const email = "samira@larkspur.example";
  const { link } = await (
    await incidents.api.post("/api/admin/invitations", { data: { email, role: "viewer" } })
  ).json();
  const account = { token: new URL(link).hash.slice(1), name: "Samira Aziz", email, password: "another long password" };
  await page.request.post(`${incidents.url}/api/auth/join`, { data: account });
  await page.goto(incidents.url);
  await expect(page.getByRole("heading", { name: "What do you want to know?" })).toBeVisible();
  await expect(switcherOf(page, "default")).toBeHidden();

  await switchTo(incidents, "brief");
  const sourceId = await push(incidents, "notice", "# Notice\n\nThe lift is closed.");
  await incidents.api.put(`/api/sources/${sourceId}/readers`, { data: { readers: [email] } });
  await page.reload();
  await switcherOf(page, "default").click();
  await expect(page.getByRole("menuitem", { name: "New graph" })).toBeHidden();
  await page.getByRole("menuitemradio", { name: "brief" }).click();
  await expect(page.getByRole("link", { name: "Notice" })).toBeVisible();

  // As another tab would. The last graph chosen never vanishes, and is only empty.
  await page.request.post(`${incidents.url}/api/graphs/switch`, { data: { name: "default" } });
  await incidents.api.delete(`/api/sources/${sourceId}`);
  await page.reload();
  await expect(page.getByText("The graph “brief” is empty now")).toBeVisible();
  await expect(page.getByRole("link", { name: "4 documents" })).toBeVisible();
});
