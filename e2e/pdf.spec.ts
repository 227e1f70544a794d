import { expect, type Locator } from "@playwright/test";
import { ask, sourcePanel, test, untilIndexed, visit } from "./fixtures.ts";
import { expectAccessible } from "./views.ts";

const QUOTE = "The lighthouse lens is polished every nineteen days.";
const RULES = `<title>Harbour rules</title><h1>Harbour rules</h1><p>Ferries leave from the north pier.</p>
  <p style="break-before: page">Pilots board at the outer buoy.</p>
  <p style="margin: 850px 0 0 200px">${QUOTE}</p>`;

const edgesOf = (element: Locator) =>
  element.evaluate((node) => {
    const { left, top, right, bottom } = node.getBoundingClientRect();
    return [left, top, right, bottom];
  });

test("a citation in a PDF opens its page with the quote highlighted, and bad files say why", async ({
  page,
  quoting,
}) => {
  await page.setContent(RULES);
  const rules = await page.pdf();
  const files = { "harbour.pdf": rules, "torn.pdf": rules.subarray(0, 200), id_rsa: Buffer.from("a key") };
  await visit(page, quoting, "/admin/ingest");
  await page
    .locator("input[type=file]")
    .setInputFiles(Object.entries(files).map(([name, buffer]) => ({ name, buffer, mimeType: "" })));
  const activity = page.getByRole("region", { name: "Activity" });
  await expect(activity.getByText("id_rsa skipped: it may hold a key or password")).toBeVisible();
  const torn = activity.getByRole("listitem").filter({ hasText: "torn.pdf" });
  await expect(torn).toContainText("it is damaged");
  await torn.getByRole("button", { name: "Discard" }).click();
  await untilIndexed(quoting);

  await page.getByRole("link", { name: "New chat", exact: true }).click();
  const turn = await ask(page, "How often is the lighthouse lens polished?");
  await expect(turn.getByRole("list", { name: "Sources" })).toContainText("page 2");
  await turn.getByRole("link", { name: "Citation 1: Harbour rules, page 2" }).first().click();
  const panel = sourcePanel(page);
  const secondPage = panel.getByRole("figure", { name: "Page 2" });
  await expect(secondPage.locator("canvas")).toBeVisible();
  await expect(secondPage.locator("mark")).toBeInViewport();
  // PDF.js places the words, and the server the highlight, each from its own reading of the file.
  const [mark, words] = [await edgesOf(secondPage.locator("mark")), await edgesOf(secondPage.getByText(QUOTE))];
  for (const [at, edge] of mark.entries()) expect(edge).toBeCloseTo(words[at] ?? Number.NaN, -1);
  await expectAccessible(page);

  await panel.getByRole("article").press("ArrowLeft");
  await expect(panel.getByRole("figure", { name: "Page 1" })).toContainText("north pier");
  await expect(panel.locator("mark")).toHaveCount(0);
  await panel.getByRole("radio", { name: "Text" }).check();
  await expect(panel.locator("mark")).toHaveText(QUOTE);
  await expect(panel.getByText("Page 2", { exact: true })).toBeVisible();
});
