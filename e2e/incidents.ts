import { expect, type Page } from "@playwright/test";
import type { SessionTrace } from "../src/studio/shapes.ts";
import { ask, test as base, type Install, untilIndexed } from "./fixtures.ts";

export const QUESTION = "Who wrote the PR that fixed the ticket behind the checkout outage?";

const DOCUMENTS = {
  incident:
    "# Postmortem: checkout outage\n\nOn 3 March the checkout outage stopped all orders for an hour. The cause is tracked in PAY-412.",
  ticket:
    "# PAY-412: Connection pool leaks on retry\n\nEach retry in LedgerGate leaves a connection open. Fixed by PR #5818.",
  pr: "# PR #5818: Close connections after a retry\n\nAuthor: Ilse Vandermeer\n\nIlse Vandermeer wrote PR #5818, which closes PAY-412.",
  otherPr: "# PR #58180: Rename the basket icon\n\nAuthor: Bruno Takeda\n\nBruno Takeda wrote PR #58180 for WEB-77.",
  service:
    "# LedgerGate\n\nLedgerGate records each card charge. It is written in Kotlin, and Odile Ferrand maintains it.",
  drill: "# Outage drill\n\nEach quarter we rehearse an outage, and someone writes down what went badly.",
  tickets: "# Writing a good ticket\n\nA ticket says what broke, and who is behind the request.",
  reviews: "# Reviewing a PR\n\nWhoever wrote a PR asks one colleague to review it.",
  design: "# Checkout design\n\nThe checkout has three steps: basket, address and card.",
  library: "# Office library\n\nThe checkout desk lends books for a month.",
  lunch: "# Lunch\n\nSoup is served on Tuesdays.",
  bicycles: "# Bicycles\n\nThe shed was fixed in May, and stands behind the canteen.",
};

export const switchTo = ({ api }: Install, name: string) =>
  api.post("/api/graphs/switch", { data: { name, create: true } });

/** In a graph of their own, so that the other tests still find only the handbook. */
async function withIncidents(install: Install, use: (install: Install) => Promise<void>): Promise<void> {
  await switchTo(install, "incidents");
  const documents = Object.entries(DOCUMENTS).map(([externalId, text]) => ({ externalId, text, format: "markdown" }));
  await install.api.post("/api/ingest", { data: { documents } });
  await untilIndexed(install);
  await use(install);
  const { sessions } = await (await install.api.get("/api/sessions")).json();
  for (const { id } of sessions) await install.api.delete(`/api/sessions/${id}`);
  await switchTo(install, "default");
}

export const test = base.extend<{ incidents: Install; writtenIncidents: Install }>({
  incidents: ({ quoting }, use) => withIncidents(quoting, use),
  writtenIncidents: ({ writing }, use) => withIncidents(writing, use),
});

export const canvasOf = (page: Page) => page.getByRole("application", { name: "Canvas" });

/** Asks a session's first question, and returns the search that the server stored for it. */
export async function explore(page: Page, { api }: Install, question = QUESTION) {
  await ask(page, question);
  await expect(page).toHaveURL(/\/studio\/./);
  const path = new URL(page.url()).pathname.replace("studio", "api/sessions");
  const { traces }: { traces: SessionTrace[] } = await (await api.get(`${path}/traces`)).json();
  if (!traces[0]?.search) throw new Error("The session stored no search.");
  return traces[0].search;
}

/** Grows with each request that searches or may call a model. */
export function modelRequests(page: Page): string[] {
  const paths: string[] = [];
  page.on("request", (request) => {
    const { pathname } = new URL(request.url());
    if (/^\/api\/(trace|answer|chat|summarize)/.test(pathname)) paths.push(pathname);
  });
  return paths;
}
