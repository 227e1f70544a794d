import { expect } from "@playwright/test";
import { ask, push, visit } from "./fixtures.ts";
import { canvasOf, explore, modelRequests, QUESTION, switchTo, test } from "./incidents.ts";

test("a session reopens each question with no model call, and can be deleted", async ({ page, incidents, watch }) => {
  await visit(page, incidents, "/studio");
  await explore(page, incidents);
  const address = page.url();
  await ask(page, "When is soup served?");
  await expect(page.getByRole("button", { name: "Question 2 of 2" })).toBeVisible();

  const requests = modelRequests(page);
  await page.goto(`${incidents.url}/studio`);
  await page.getByRole("list", { name: "Sessions" }).getByRole("link", { name: QUESTION }).click();
  await expect(page.getByRole("log")).toContainText("Tuesdays");
  await page.getByRole("button", { name: "Question 2 of 2" }).click();
  await page.getByRole("menuitem", { name: QUESTION }).click();
  await page.reload();
  await expect(canvasOf(page)).toContainText(QUESTION);
  expect(requests).toEqual([]);

  await page.getByRole("button", { name: "Sessions" }).click();
  await page.getByRole("button", { name: `Delete ${QUESTION}` }).click();
  await page.getByRole("button", { name: "Delete", exact: true }).click();
  await expect(page).toHaveURL(`${incidents.url}/studio`);
  await expect(page.getByText("Your sessions will appear here.")).toBeVisible();
  watch.expectStatus(404);
  await page.goto(address);
  await expect(page.getByRole("heading", { name: "Session not found" })).toBeVisible();
});

test("a question whose source is deleted is withdrawn", async ({ page, incidents }) => {
  const sourceId = await push(incidents, "retreat", "# Retreat\n\nThe summer retreat takes place in Tallinn.");
  await visit(page, incidents, "/studio");
  await explore(page, incidents, "Where is the summer retreat?");
  await expect(canvasOf(page)).toContainText("Tallinn");
  await incidents.api.delete(`/api/sources/${sourceId}`);
  await page.reload();
  await expect(page.getByText("This answer was withdrawn.")).toBeVisible();
  await expect(page.getByRole("main")).not.toContainText("Tallinn");
});

test("a session from another graph is shown, but its entities are not looked up", async ({ page, incidents }) => {
  await visit(page, incidents, "/studio");
  await explore(page, incidents);
  await switchTo(incidents, "default");
  const other = await page.context().newPage();
  await other.goto(page.url());
  await expect(other.getByText("This session belongs to the graph")).toBeVisible();
  await expect(canvasOf(other).getByRole("button", { name: "PAY-412", exact: true })).toBeDisabled();
  await switchTo(incidents, "incidents");
});

test("the canvas comes before the answer ends, and Stop stores nothing", async ({ page, writtenIncidents, model }) => {
  model.script = { text: "The cause is tracked in PAY-412 [1]. It was", stalls: true };
  await visit(page, writtenIncidents, "/studio");
  const turn = await ask(page, QUESTION);
  await expect(turn.getByRole("link", { name: "Citation 1" })).toBeVisible();
  await expect(canvasOf(page)).toContainText(QUESTION);

  await page.getByRole("button", { name: "Stop" }).click();
  const field = page.getByRole("textbox", { name: "Question" });
  await expect(field).toHaveValue(QUESTION);
  await expect(field).toBeFocused();
  await expect.poll(() => model.openStreams).toBe(0);
  await expect.poll(async () => (await writtenIncidents.api.get("/api/sessions")).json()).toEqual({ sessions: [] });
});

test("a rate limit can be waited out, and the canvas stands without neighbours", async ({ page, incidents, watch }) => {
  watch.expectStatus(429);
  const refusal = { status: 429, headers: { "Retry-After": "1" }, json: { error: "Too many questions." } };
  await page.route("**/api/answer/stream", (route) => route.fulfill(refusal), { times: 1 });
  await page.route("**/api/subgraph", (route) => route.fulfill(refusal));
  await visit(page, incidents, "/studio");
  const turn = await ask(page, QUESTION);
  await expect(turn.getByRole("alert")).toContainText("Too many questions.");
  await turn.getByRole("button", { name: "Try again", exact: true }).click();
  await expect(canvasOf(page)).toContainText("PAY-412");
  await expect(page.getByText("Neighbours did not load.")).toBeVisible();
});

test("a model that fails is reported beside the canvas", async ({ page, writtenIncidents, model }) => {
  model.script = { text: "" };
  await visit(page, writtenIncidents, "/studio");
  await explore(page, writtenIncidents, "When is soup served?");
  await expect(page.getByRole("log")).toContainText("No written answer was available");
  await expect(canvasOf(page)).toContainText("Lunch");
});

test("an abstention keeps its canvas, and a search with no results says so", async ({ page, incidents }) => {
  await visit(page, incidents, "/studio");
  await explore(page, incidents, "What is the capital of Mongolia?");
  await expect(page.getByRole("log")).toContainText("That is not in your documents.");
  await expect(canvasOf(page)).toContainText("Mongolia");

  const sessionId = page.url().split("/").at(-1);
  await incidents.api.post("/api/trace", { data: { query: "soup", sessionId, filter: { to: "1999-01-01" } } });
  await page.reload();
  await expect(page.getByRole("heading", { name: "No passages found" })).toBeVisible();
  await expect(page.getByRole("log")).toContainText("asked for no answer");
});
