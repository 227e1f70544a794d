import { expect } from "@playwright/test";
import { test, visit } from "./fixtures.ts";

const QUESTION = "Where do I moor my submarine?";

test("a knowledge gap leads, after a reveal, to its reply and its chat", async ({ page, quoting, playwright }) => {
  const invited = await quoting.api.post("/api/admin/invitations", {
    data: { email: "nemo@larkspur.example", role: "member" },
  });
  const token = new URL((await invited.json()).link).hash.slice(1);
  await using member = await playwright.request.newContext({ baseURL: quoting.url, failOnStatusCode: true });
  await member.post("/api/auth/join", {
    data: { token, name: "Nemo", email: "nemo@larkspur.example", password: "a long test password" },
  });
  await member.post("/api/chat", { data: { query: QUESTION } });

  await visit(page, quoting, "/admin/evals");
  await page.getByRole("link", { name: "Refusal rate" }).click();
  await expect(page.getByRole("row", { name: /nemo@/ })).toContainText(/Masked question.*Refused/);
  await page.goBack();

  await page.getByRole("region", { name: "Replies per hour" }).locator(".recharts-bar-rectangle path").last().click();
  await expect(page).toHaveURL(/kind=\w+&from=.*&until=/);
  await expect(page.getByRole("table", { name: "Replies" })).toBeVisible();
  await page.goBack();

  await page.getByRole("radio", { name: "Knowledge gaps" }).click();
  await expect(page.getByRole("link", { name: "Masked topic" }).first()).toBeVisible();
  await page.getByRole("button", { name: "Reveal", exact: true }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Reveal" }).click();
  await page.getByRole("list", { name: "Topics" }).getByRole("link", { name: QUESTION }).click();
  await page.getByRole("table", { name: "Replies" }).getByRole("link", { name: QUESTION }).click();
  await expect(page).toHaveURL(/\/admin\/reply\//);

  await page.getByRole("navigation", { name: "Main" }).getByRole("link", { name: "Chats", exact: true }).click();
  await page.getByRole("combobox", { name: "Model" }).selectOption("Quoted");
  await expect(page).toHaveURL(/model=quoted/);
  await page.getByRole("table", { name: "Chats" }).getByRole("link", { name: QUESTION }).click();
  const reply = page.getByRole("region", { name: "Reply 1" });
  await expect(reply).toContainText("Masked");
  await page.getByRole("button", { name: "Reveal", exact: true }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Reveal" }).click();
  await expect(reply).toContainText(QUESTION);
});
