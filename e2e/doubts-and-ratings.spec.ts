import { expect } from "@playwright/test";
import { ask, sourcePanel, test, visit } from "./fixtures.ts";
import { VIEWS } from "./views.ts";

test("a doubtful claim is marked in words, with its reason and evidence", async ({ page, writing, model }) => {
  model.script = { text: "The home office budget is €900 [1]. The home office budget does not cover a desk [1]." };
  await visit(page, writing, "/");
  const turn = await ask(page, "What does the home office budget cover?");
  const mark = turn.getByRole("button", { name: /^(Contradicted|Unsupported)$/ });
  await expect(mark).toHaveCount(1);

  await turn.getByRole("button", { name: /Not fully supported|Check the sources/ }).click();
  await expect(page.getByRole("list", { name: "Doubts" })).toBeVisible();
  await page.keyboard.press("Escape");

  await mark.click();
  await VIEWS[0].check(page);
  await page
    .getByRole("dialog", { name: /claim$/ })
    .getByRole("link", { name: /desk/ })
    .click();
  await expect(sourcePanel(page)).toContainText("desk");
});

for (const path of ["/", "/studio"]) {
  test(`a rating and its comment outlast a reload of ${path}`, async ({ page, quoting }) => {
    await visit(page, quoting, path);
    const turn = await ask(page, "How large is the home office budget?");
    const down = turn.getByRole("button", { name: "Not helpful" });
    await down.click();
    await turn.getByRole("button", { name: "Add a comment" }).click();
    await page.getByRole("textbox", { name: "Comment" }).fill("It <b>rose</b> in May.");
    await page.getByRole("button", { name: "Save" }).click();
    await expect(page.getByRole("dialog")).toBeHidden();

    await page.reload();
    await expect(down).toHaveAttribute("aria-pressed", "true");
    await turn.getByRole("button", { name: "Edit your comment" }).click();
    await expect(page.getByRole("textbox", { name: "Comment" })).toHaveValue("It <b>rose</b> in May.");
    await page.keyboard.press("Escape");

    await Promise.all([page.waitForResponse("**/feedback"), down.click()]);
    await expect(down).toHaveAttribute("aria-pressed", "false");
    await turn.getByRole("link", { name: "View scores" }).click();
    await expect(page).toHaveURL(/\/admin\/reply\/./);
  });
}
