import { json } from "node:stream/consumers";
import { expect } from "@playwright/test";
import { createTracer } from "#sdk";
import { FileStore } from "#sdk/stores";
import { ADMIN, test, visit } from "./fixtures.ts";
import { startViewer } from "./server.ts";
import { newProject, runAgent, selectedSpan, spanPanel, tracerFor } from "./tracing.ts";

test("a new project gets its traces, which are filtered, compared, read and deleted", async ({ page, quoting }) => {
  await visit(page, quoting, "/traces");
  await page.getByRole("button", { name: "New project" }).click();
  await page.getByLabel("Name").fill("Support");
  await page.keyboard.press("Enter");
  await expect(page.getByText(`url: "${quoting.url}/v1/traces"`)).toBeVisible();
  await page.getByRole("button", { name: "New key" }).click();
  await page.getByLabel("Name").fill("laptop");
  await page.keyboard.press("Enter");
  const tracer = tracerFor(quoting, await page.getByRole("textbox", { name: "API key" }).inputValue());
  await page.getByRole("button", { name: "Done" }).click();
  await runAgent(tracer);
  const { traceId } = await runAgent(tracer, { fails: true });

  const runs = page.getByRole("row").filter({ hasText: "refund agent" });
  await expect(runs).toHaveCount(2);
  await expect(runs.first().getByRole("cell", { name: "unknown" })).toBeVisible();
  await page.getByRole("link", { name: "session-1" }).click();
  await expect(runs).toHaveCount(1);
  await page.getByRole("button", { name: "Errors only" }).click();
  await expect(page).toHaveURL(/session=session-1.*errors=true/);
  await page.getByRole("button", { name: "Clear filters" }).click();

  await runs.nth(1).getByRole("checkbox").check();
  await runs.first().getByRole("checkbox").check();
  await page.getByRole("link", { name: "Compare" }).click();
  const both = page.getByRole("region", { name: "Both spans" });
  await expect(both.locator("mark")).toHaveText(["shipped", "been lost"]);
  await page.getByRole("button", { name: "Previous difference" }).click();
  await expect(page.getByRole("option", { selected: true })).toContainText("status");
  await expect(both).toContainText("The warehouse timed out.");

  await page.getByRole("link", { name: "refund agent" }).last().click();
  await page.getByRole("button", { name: "1 error" }).click();
  await expect(spanPanel(page)).toContainText("The warehouse timed out.");
  await page.getByRole("tree").press("ArrowUp");
  await expect(spanPanel(page)).toContainText("1,200 in (1,024 cached)");
  await page.reload();
  await expect(spanPanel(page).getByRole("listitem")).toHaveText([/^user.*1042/, /^assistant.*Tool call.*get_order/]);
  await expect(spanPanel(page)).not.toContainText("replay");
  await page.getByRole("treeitem", { name: "find policy" }).click();
  await expect(page.getByRole("list", { name: "Documents" })).toContainText(/refunds.md.*0.830/);

  await page.getByRole("button", { name: "Download" }).click();
  const download = page.waitForEvent("download");
  await page.getByRole("menuitem", { name: "Trace file" }).click();
  expect(await json(await (await download).createReadStream())).toMatchObject({ traceId });
  await page.getByRole("button", { name: "Delete trace" }).click();
  await page.getByRole("button", { name: "Delete", exact: true }).click();
  await expect(runs).toHaveCount(1);

  await page.getByRole("link", { name: "Settings" }).click();
  await page.getByRole("button", { name: "Revoke laptop" }).click();
  await page.getByRole("button", { name: "Revoke", exact: true }).click();
  await expect(page.getByText("No keys yet.")).toBeVisible();
  await page.getByRole("button", { name: "Delete project" }).click();
  await page.getByRole("button", { name: "Delete", exact: true }).click();
  await expect(page.getByRole("link", { name: "own answers" })).toBeVisible();
  await expect(page.getByRole("link", { name: "Support" })).toBeHidden();
});

test("an admin outside a project sees its text only by an audited reveal", async ({ page, quoting, request }) => {
  const email = "noor@larkspur.example";
  const { link } = await (await quoting.api.post("/api/admin/invitations", { data: { email, role: "member" } })).json();
  await request.post(`${quoting.url}/api/auth/join`, {
    data: { name: "Noor Haddad", email, password: ADMIN.password, token: new URL(link).hash.slice(1) },
  });
  const { path, tracer } = await newProject(quoting, "Payroll");
  const { traceId } = await runAgent(tracer);

  await visit(page, quoting, `${path}/settings`);
  await page.getByLabel("Email of a new member").fill(email);
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: `Remove ${ADMIN.name}` }).click();
  await page.getByRole("button", { name: "Remove", exact: true }).click();
  await expect(page.getByRole("dialog")).toBeHidden();

  await page.goto(`${quoting.url}${path}/${traceId}`);
  await expect(spanPanel(page).getByText("Masked")).toHaveCount(2);
  await page.getByRole("button", { name: "Reveal" }).click();
  await expect(page.getByRole("dialog")).toContainText("This is audited");
  await page.getByLabel("Reason").fill("A customer complained");
  await page.keyboard.press("Enter");
  await expect(spanPanel(page)).toContainText("Where is order 1042?");
  await page.getByRole("button", { name: "Past reveals" }).click();
  await expect(page.getByRole("dialog", { name: "Past reveals" })).toContainText(/maya@.*A customer complained/);
});

test("10,000 spans, 2,000 of them in a chain, are all reachable with few in the page", async ({ page, quoting }) => {
  const { path, tracer } = await newProject(quoting, "Long runs");
  const root = tracer.startTrace("long run");
  for (let step = 1; step < 8000; step++) root.startSpan(`step ${step}`).end();
  const chain = [root];
  for (let level = 1; level <= 2000; level++) chain.push((chain.at(-1) ?? root).startSpan(`level ${level}`));
  for (const span of chain.reverse()) span.end();
  await tracer.flush();

  await visit(page, quoting, `${path}/${root.traceId}`);
  await expect(page.getByPlaceholder("Find in 10,000 spans")).toBeVisible();
  await page.getByRole("tree").press("End");
  await expect(selectedSpan(page)).toHaveAttribute("aria-level", "2001");
  await expect(selectedSpan(page).getByText("level 2000")).toBeInViewport();
  expect(await page.getByRole("treeitem").count()).toBeLessThan(80);

  await page.keyboard.press("Home");
  await page.keyboard.press("ArrowLeft");
  await expect(page.getByRole("treeitem")).toHaveCount(1);
  await page.getByRole("searchbox", { name: "Find a span" }).fill("step 7777");
  await expect(selectedSpan(page).getByText("step 7777")).toBeInViewport();
});

test("the command shows a file, with its markup as text, and asks for nothing else", async ({ page, model }, info) => {
  const markup = `<img src="${model.origin}/pixel"><script>alert(1)</script> ![](${model.origin}/image)`;
  const file = info.outputPath("runs.jsonl");
  const tracer = createTracer({ exporter: new FileStore(file) });
  await runAgent(tracer, { question: markup });
  tracer.trace(markup, () => {});
  await tracer.flush();
  await using viewer = await startViewer(file);

  // Any other route would answer with a 4xx, which fails the test.
  await page.goto(viewer.url);
  await expect(page.getByRole("banner")).toContainText("runs.jsonl");
  await expect(page.getByRole("link", { name: markup })).toBeVisible();
  await expect(page.getByRole("link", { name: /Settings|New chat/ })).toHaveCount(0);
  await page.getByRole("link", { name: "refund agent" }).click();
  await expect(spanPanel(page)).toContainText(markup);
  await page.getByRole("treeitem", { name: "plan" }).click();
  await expect(spanPanel(page).getByRole("listitem").first()).toContainText(markup);
  await expect(page.getByRole("main").locator("img, script")).toHaveCount(0);
  await expect(page.getByRole("button", { name: /Delete|Reveal/ })).toHaveCount(0);

  await page.goto(new URL("/account", viewer.url).href);
  await expect(page.getByRole("table", { name: "Traces" })).toBeVisible();
});
