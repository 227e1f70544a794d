import { expect, type Page } from "@playwright/test";
import { ADMIN, test, visit } from "./fixtures.ts";

async function signIn(page: Page, password: string): Promise<void> {
  await page.getByLabel("Email").fill(ADMIN.email);
  await page.getByLabel("Password").fill(password);
  await page.getByRole("button", { name: "Sign in" }).click();
}

test("signing in returns to where the person was going, on this origin only", async ({
  page,
  quoting,
  model,
  watch,
}) => {
  watch.expectStatus(401);
  await page.goto(`${quoting.url}/search?q=laptop`);
  await signIn(page, "not the password");
  await expect(page.getByRole("alert")).toBeVisible();
  await signIn(page, ADMIN.password);
  await expect(page).toHaveURL(`${quoting.url}/search?q=laptop`);

  await page.getByRole("button", { name: ADMIN.name }).click();
  await page.getByRole("menuitem", { name: "Sign out" }).click();
  await expect(page).toHaveURL(`${quoting.url}/login`);
  await page.goto(`${quoting.url}/login?next=${model.origin.replace("http:", "")}/elsewhere`);
  await signIn(page, ADMIN.password);
  await expect(page).toHaveURL(`${quoting.url}/`);
});

test("an API key works until it is revoked", async ({ page, quoting, request }) => {
  await visit(page, quoting, "/account");
  await page.getByRole("button", { name: "New key" }).click();
  await page.getByLabel("Name").fill("Nightly report");
  await page.getByRole("button", { name: "Create key" }).click();
  const headers = { Authorization: `Bearer ${await page.getByRole("textbox", { name: "API key" }).inputValue()}` };
  const statusWithKey = async () => (await request.get(`${quoting.url}/api/auth/me`, { headers })).status();
  expect(await statusWithKey()).toBe(200);

  await page.getByRole("button", { name: "Done" }).click();
  await page.getByRole("button", { name: "Revoke Nightly report" }).click();
  await page.getByRole("button", { name: "Revoke", exact: true }).click();
  await expect(page.getByText("No keys yet.")).toBeVisible();
  expect(await statusWithKey()).toBe(401);
});

test("the theme follows the system until one is chosen", async ({ page, quoting }) => {
  await visit(page, quoting, "/account");
  await page.emulateMedia({ colorScheme: "dark" });
  await expect(page.locator("html")).toHaveClass("dark");
  await page.getByRole("radio", { name: "Light" }).check();
  await page.reload();
  await expect(page.getByRole("radio", { name: "Light" })).toBeChecked();
  await expect(page.locator("html")).not.toHaveClass("dark");
});
