import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";

export async function expectAccessible(page: Page): Promise<void> {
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

export const VIEWS = [
  { name: "passes axe in the light theme", options: { colorScheme: "light" }, check: expectAccessible },
  { name: "passes axe in the dark theme", options: { colorScheme: "dark" }, check: expectAccessible },
  { name: "fits a phone", options: { viewport: { width: 360, height: 740 }, hasTouch: true }, check: expectToFit },
] as const;
