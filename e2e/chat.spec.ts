import { expect } from "@playwright/test";
import { ADMIN, ask, sourcePanel, test, untilIndexed, visit } from "./fixtures.ts";
import { startServer } from "./server.ts";

test("from the set-up link to a checked answer, a follow-up and a reload", async ({
  page,
  quoting: _modelsAreReady,
}) => {
  await using server = await startServer();
  await page.goto(`${server.url}/login`);
  await expect(page.getByText("printed a one-time link")).toBeVisible();

  await page.goto(server.setupLink);
  await page.getByLabel("Name").fill(ADMIN.name);
  await page.getByLabel("Email").fill(ADMIN.email);
  await page.getByLabel("Password").fill(ADMIN.password);
  await page.getByRole("button", { name: "Create account" }).click();
  await expect(page.getByRole("heading", { name: "What do you want to know?" })).toBeVisible();
  await untilIndexed({ url: server.url, api: page.request });

  const first = await ask(page, "How many days of paid vacation do full-time employees get?");
  await expect(first).toContainText("28 days");
  await expect(first).toContainText("Quoted from your documents");
  await expect(page).toHaveURL(/\/c\//);
  await expect(page.getByRole("textbox", { name: "Question" })).toBeFocused();

  const quote = await first.locator("q").first().innerText();
  const chip = first.getByRole("link", { name: "Citation 1: Time off" });
  await chip.click();
  const mark = sourcePanel(page).locator("mark");
  await expect(mark).toHaveText(quote);
  await expect(mark).toBeInViewport();
  await expect(chip).toHaveAttribute("aria-current");
  await page.keyboard.press("Escape");
  await expect(sourcePanel(page)).toBeHidden();
  await expect(chip).toBeFocused();

  await page.keyboard.press("/");
  await expect(page.getByRole("textbox", { name: "Question" })).toBeFocused();
  const second = await ask(page, "How many weeks of parental leave does a new parent get?");
  await expect(second).toContainText("20 weeks");
  await page.reload();
  await expect(first).toContainText("28 days");
  await expect(second).toContainText("20 weeks");
});

test("a chat can be renamed and deleted", async ({ page, quoting }) => {
  await visit(page, quoting, "/");
  await expect(await ask(page, "What is the home office budget?")).toContainText("€900");
  await page.getByRole("button", { name: "Options for What is the home office budget?" }).click();
  await page.getByRole("menuitem", { name: "Rename" }).click();
  await page.getByRole("textbox", { name: "Name" }).fill("Desk money");
  await page.keyboard.press("Enter");

  await page.getByRole("button", { name: "Options for Desk money" }).click();
  await page.getByRole("menuitem", { name: "Delete" }).click();
  await page.getByRole("button", { name: "Delete" }).click();
  await expect(page).toHaveURL(`${quoting.url}/`);
  await expect(page.getByRole("dialog")).toBeHidden();
  await expect(page.getByRole("link", { name: "Desk money" })).toBeHidden();
});

test("Enter does not send with Shift, or while a word is being composed", async ({ page, quoting }) => {
  await visit(page, quoting, "/");
  const field = page.getByRole("textbox", { name: "Question" });
  await field.fill("休暇");
  await field.dispatchEvent("keydown", { key: "Enter", isComposing: true });
  await field.press("Shift+Enter");
  await expect(field).toHaveValue("休暇\n");
});

test("a rate-limited question can be tried again", async ({ page, quoting, watch }) => {
  watch.expectStatus(429);
  const refusal = { status: 429, headers: { "Retry-After": "1" }, json: { error: "Too many questions." } };
  await page.route("**/api/chat", (route) => route.fulfill(refusal), { times: 1 });
  await visit(page, quoting, "/");
  const turn = await ask(page, "How many days a week may I work from home?");
  await expect(turn.getByRole("alert")).toContainText("Too many questions.");
  await turn.getByRole("button", { name: "Try again", exact: true }).click();
  await expect(turn).toContainText("three days");
});

test("Stop ends the model's stream and gives the question back", async ({ page, writing, model }) => {
  model.script = { text: "The home office budget is €900 [1]. It covers a desk and", stalls: true };
  await visit(page, writing, "/");
  const question = "How large is the home office budget?";
  const turn = await ask(page, question);
  await expect(turn.getByRole("link", { name: "Citation 1" })).toBeVisible();

  await page.getByRole("button", { name: "Stop" }).click();
  await expect(page.getByRole("textbox", { name: "Question" })).toHaveValue(question);
  await expect(turn).toBeHidden();
  await expect.poll(() => model.openStreams).toBe(0);
  expect(await (await writing.api.get("/api/conversations")).text()).not.toContain(question);
});

test("a written answer names its model, and warns of what was left out", async ({ page, writing, model }) => {
  model.script = {
    text: "Submit expense claims within 30 days of the purchase [1]. Zebras juggle purple comets nightly [1].",
  };
  await visit(page, writing, "/");
  const turn = await ask(page, "When must I submit expense claims?");
  await expect(turn).toContainText(/Written by .*mock/);
  await expect(turn.getByRole("button", { name: "Not fully supported" })).toBeVisible();
  await expect(turn).not.toContainText("Zebras");
});
