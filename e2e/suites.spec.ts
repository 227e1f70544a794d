import { readFile } from "node:fs/promises";
import { expect, request } from "@playwright/test";
import { push, test, visit } from "./fixtures.ts";

const fileOf = (content: object) => ({
  name: "suite.json",
  mimeType: "application/json",
  buffer: Buffer.from(JSON.stringify(content)),
});

test("a suite is uploaded and run, and a changed document shows as a regression", async ({ page, quoting, watch }) => {
  const question = "How many bicycles fit in the Quayside shed?";
  const describeShed = (count: number) =>
    push(quoting, "shed.md", `# Quayside shed\n\n${count} bicycles fit in the Quayside shed.`);
  await describeShed(24);

  await visit(page, quoting, "/admin/evals?mode=suites");
  await page.getByRole("button", { name: "Upload suite" }).click();
  watch.expectStatus(400);
  await page.getByLabel("Suite file").setInputFiles(fileOf({ cases: [{ minSources: 1 }] }));
  await page.getByRole("button", { name: "Upload", exact: true }).click();
  await expect(page.getByRole("alert")).toContainText("case 1: question");
  const cases = [{ id: "shed", question, requiredValues: ["24"], expectedSourcePrefixes: ["shed"] }];
  await page.getByLabel("Suite file").setInputFiles(fileOf({ name: "Bicycles", cases }));
  await page.getByRole("button", { name: "Upload", exact: true }).click();
  await expect(page.getByRole("dialog")).toBeHidden();

  const gate = page.getByRole("region", { name: "Gate" });
  await page.getByRole("button", { name: "Run suite" }).click();
  await expect(gate).toContainText("Gate PASS: 1 of 1 case passed");
  await page.getByRole("combobox", { name: "Baseline" }).selectOption("pinned");

  const sourceId = await describeShed(30);
  await page.getByRole("button", { name: "Run suite" }).click();
  await expect(gate).toContainText("Gate FAIL");
  await expect(gate).toContainText("Compared with the pinned run");
  await expect(page.getByRole("region", { name: "Answers by run" }).getByRole("application")).toBeVisible();
  await page.getByRole("link", { name: "Recall@5" }).first().click();
  await expect(page.getByRole("heading", { name: "Results, worst first by Recall@5" })).toBeInViewport();

  await gate.getByRole("button", { name: "Report" }).click();
  const download = page.waitForEvent("download");
  await page.getByRole("menuitem", { name: "JUnit XML" }).click();
  expect(await readFile(await (await download).path(), "utf8")).toContain("<failure");

  await gate.getByRole("button", { name: "Pin as baseline" }).click();
  await expect(gate.getByRole("button", { name: "Pinned" })).toBeDisabled();

  await page.getByRole("table", { name: "Regressed" }).getByRole("link", { name: question }).click();
  await expect(page.getByRole("region", { name: "Why it regressed" })).toContainText("24");
  await expect(page.getByRole("region", { name: "Baseline answer" }).locator("mark")).toHaveText("24");
  await expect(page.getByRole("region", { name: "Current answer" }).locator("mark")).toHaveText("30");
  await quoting.api.delete(`/api/sources/${sourceId}`);
});

test("someone else's reply is revealed, replayed, and made a case that is then edited", async ({ page, quoting }) => {
  const question = "How many weeks of parental leave are there?";
  const invitation = { email: "rafael@larkspur.example", role: "member" };
  const { link } = await (await quoting.api.post("/api/admin/invitations", { data: invitation })).json();
  await using member = await request.newContext({ baseURL: quoting.url, failOnStatusCode: true });
  const account = { token: new URL(link).hash.slice(1), name: "Rafael", password: "a long test password" };
  await member.post("/api/auth/join", { data: account });
  const { id } = await (await member.post("/api/answer", { data: { query: question } })).json();

  await visit(page, quoting, `/admin/reply/${id}`);
  await expect(page.getByRole("region", { name: "Quality components" }).getByRole("listitem")).toHaveCount(14);
  await expect(page.getByRole("main")).not.toContainText("parental");
  await page.getByRole("button", { name: "Reveal" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Reveal" }).click();
  await expect(page.getByRole("region", { name: "Claims" })).toContainText("Entailed");

  await page.getByRole("button", { name: "Replay" }).click();
  const replay = page.getByRole("region", { name: "Replay: the same answer" });
  await expect(replay.getByRole("region", { name: "Today" })).toContainText("parental leave");

  await page.getByRole("button", { name: "Make a case" }).click();
  await page.getByRole("button", { name: "Edit case" }).click();
  await expect(page.getByLabel("Must cite one of")).toHaveValue("time-off.md");
  await page.getByLabel("Must state").fill("20 weeks | five months");
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByRole("region", { name: "Cases" })).toContainText("20 weeks or five months");
});
