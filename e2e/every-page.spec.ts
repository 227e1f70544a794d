import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";
import { ask, test, visit } from "./fixtures.ts";
import { newProject, runAgent } from "./tracing.ts";

/** Each page, with text that shows once it has loaded. */
const PAGES = {
  "/search?q=laptop": "best first",
  "/admin/ingest": "time-off.md",
  "/admin/entities": "most mentioned first",
  "/admin/users": "Groups",
  "/admin/observability": "Latency split",
  "/admin/observability?tab=sync&range=7d": "Last synced",
  "/traces": "own answers",
  "/account": "No keys yet",
  "/docs": "/api/trace",
  "/nowhere": "Page not found",
  "/login": "Ask an admin",
};

async function expectAccessible(page: Page): Promise<void> {
  const { violations } = await new AxeBuilder({ page })
    .options({ resultTypes: ["violations"] })
    .setLegacyMode()
    .analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  const found = serious.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
  expect.soft(found, page.url()).toEqual([]);
}

/** Panes scroll by themselves, so each is measured. Only a table may scroll sideways. */
async function expectToFit(page: Page): Promise<void> {
  const tooWide = await page.locator("html, body, body *").evaluateAll((elements) =>
    elements
      .filter((element) => element.scrollWidth > element.clientWidth && element.firstElementChild?.tagName !== "TABLE")
      .filter((element) => element.matches("html, main") || getComputedStyle(element).overflowX === "auto")
      .map((element) => `${element.tagName} ${element.className}`),
  );
  expect.soft(tooWide, page.url()).toEqual([]);
}

const VIEWS = [
  { name: "passes axe in the light theme", options: { colorScheme: "light" }, check: expectAccessible },
  { name: "passes axe in the dark theme", options: { colorScheme: "dark" }, check: expectAccessible },
  { name: "fits a phone", options: { viewport: { width: 360, height: 740 }, hasTouch: true }, check: expectToFit },
] as const;

for (const { name, options, check } of VIEWS) {
  test.describe(() => {
    test.use(options);

    test(`every page ${name}`, async ({ page, quoting }) => {
      test.slow();
      await visit(page, quoting, "/");
      await expect(page.getByRole("heading", { name: "What do you want to know?" })).toBeVisible();
      await check(page);

      const turn = await ask(page, "How many weeks of parental leave does a new parent get?");
      await expect(page).toHaveURL(/\/c\//);
      await turn.getByRole("link", { name: "Citation 1" }).first().click();
      await expect(page.locator("mark").first()).toBeInViewport();
      await check(page);

      await page.getByRole("link", { name: "Open as a page" }).click();
      await expect(page.getByRole("heading", { level: 1, name: "Time off" })).toBeVisible();
      await check(page);

      const project = await newProject(quoting, "Every page");
      const [first, second] = [await runAgent(project.tracer), await runAgent(project.tracer, { fails: true })];
      const tracePages = {
        [project.path]: "refund agent",
        [`${project.path}/settings`]: "Revoke",
        [`${project.path}/${first.traceId}?span=${first.modelSpanId}`]: "Tool call",
        [`${project.path}/${first.traceId}/compare/${second.traceId}`]: "Where is order",
      };

      for (const [path, text] of Object.entries({ ...tracePages, ...PAGES })) {
        await page.goto(quoting.url + path);
        await expect(page.getByText(text).first()).toBeVisible();
        await check(page);
      }

      const invited = await quoting.api.post("/api/admin/invitations", {
        data: { email: "ines@larkspur.example", role: "member" },
      });
      await page.goto((await invited.json()).link);
      await expect(page.getByLabel("Password")).toBeVisible();
      await check(page);
    });
  });
}
