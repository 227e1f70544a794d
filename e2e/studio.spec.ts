import { expect } from "@playwright/test";
import { ask, sourcePanel, visit } from "./fixtures.ts";
import { canvasOf, explore, modelRequests, QUESTION, test } from "./incidents.ts";
import { VIEWS } from "./views.ts";

test("the canvas shows the best chain in order, with its weights, arms and scores", async ({ page, incidents }) => {
  await visit(page, incidents, "/");
  await page.getByRole("link", { name: "Studio", exact: true }).click();
  await expect(page.getByRole("heading", { name: "See how an answer is found" })).toBeVisible();
  const { results, traceLog } = await explore(page, incidents);
  const { intent, executionPath, scores } = traceLog;
  const canvas = canvasOf(page);
  await expect(canvas).toContainText(QUESTION);

  expect(executionPath.chain.length).toBeGreaterThan(1);
  let above = 0;
  for (const chunkId of executionPath.chain) {
    const result = results.find((one) => one.chunkId === chunkId);
    const card = canvas.getByTestId(`rf__node-passage:${chunkId}`);
    await expect(card).toContainText(`${result?.title}${result?.score.toFixed(2)}`);
    await expect(card).toBeInViewport({ ratio: 0.99 });
    const box = await card.boundingBox();
    expect(box?.y).toBeGreaterThan(above);
    expect(box?.width).toBeGreaterThan(280);
    above = box?.y ?? above;
  }

  const picture = page.getByRole("region", { name: "How it was found" });
  await expect(picture.getByRole("heading")).toHaveText("Relational question");
  await expect(picture).toContainText(/From its wording and results: .*“the pr that”/);
  await expect(picture).toContainText(`Text α ${intent.alpha.toFixed(2)}Graph β ${intent.beta.toFixed(2)}`);
  await expect(picture.getByRole("list", { name: "Found by" }).getByRole("listitem")).toHaveText([
    `Keywords ${executionPath.keywordSeeds.length}`,
    `Vector ${executionPath.vectorSeeds.length}`,
    `Named ${executionPath.linkedSeeds.length}`,
    /Graph only \d/,
  ]);

  await canvas.getByTestId(`rf__node-passage:${scores[0]?.chunkId}`).getByRole("link").focus();
  await expect(page.getByRole("tooltip")).toContainText(`Keywords${scores[0]?.keywords.toFixed(2)}Vector`);
  await expect(page.getByRole("tooltip")).toContainText(`× ${scores[0]?.graph.toFixed(2)}Score`);
  await page.getByRole("button", { name: /Searched in/ }).focus();
  await expect(page.getByRole("tooltip")).toContainText("chains scored");
});

test("an edge shows its sentences, and a passage opens its source at the quote", async ({ page, incidents }) => {
  await visit(page, incidents, "/studio");
  const { traceLog } = await explore(page, incidents);
  const hop = traceLog.executionPath.graphHops.find(({ entityId }) => entityId);
  const [evidence] = hop?.evidence ?? [];
  if (!hop || !evidence) throw new Error("No entity joins two passages.");
  const canvas = canvasOf(page);
  const edge = canvas
    .getByTestId(`rf__edge-${JSON.stringify([`entity:${hop.entityId}`, `passage:${hop.toId}`])}`)
    .getByRole("button");
  const hint = page.getByRole("tooltip");

  // The middle of a line's box need not lie on the line, and the view may still be settling.
  await expect(async () => {
    const { x, y } = await edge
      .locator("path")
      .first()
      .evaluate((path: SVGPathElement) => {
        const point = path
          .getPointAtLength(path.getTotalLength() / 2)
          .matrixTransform(path.getScreenCTM() ?? undefined);
        return { x: point.x, y: point.y };
      });
    await page.mouse.move(x, y, { steps: 2 });
    await expect(hint).toBeVisible({ timeout: 2000 });
  }).toPass();
  for (const { quote } of hop.evidence) await expect(hint).toContainText(quote);
  await expect(hint).toContainText(`Confidence ${Math.round(hop.confidence * 100)}%`);
  await page.keyboard.press("Escape");
  await expect(hint).toBeHidden();

  await canvas
    .getByRole("button", { name: /^From the question/ })
    .first()
    .focus();
  await expect(hint).toContainText(`Covers${traceLog.executionPath.graphHops[0]?.covers.join("")}`);
  await canvas.getByRole("button", { name: /^From/ }).last().focus();
  await expect(hint).toContainText("is a neighbour");

  await canvas.getByTestId(`rf__node-passage:${evidence.chunkId}`).getByRole("link").press("Enter");
  await expect(sourcePanel(page).getByRole("heading", { name: evidence.title }).first()).toBeVisible();
  await expect(sourcePanel(page).locator("mark")).toBeInViewport();
});

test("an entity is summarized only when it is pressed", async ({ page, incidents }) => {
  const requests = modelRequests(page);
  await visit(page, incidents, "/studio");
  await explore(page, incidents);
  const entity = canvasOf(page).getByRole("button", { name: "PAY-412", exact: true });
  await entity.hover();
  expect(requests).toEqual(["/api/answer/stream"]);

  await entity.press("Space");
  const citation = page.getByRole("dialog", { name: "About PAY-412" }).getByRole("link");
  const quote = await citation.locator("q").innerText();
  await citation.click();
  await expect(sourcePanel(page).locator("mark")).toHaveText(quote);
  expect(requests).toEqual(["/api/answer/stream", "/api/summarize"]);
});

test("a name in the answer brings its node to the middle", async ({ page, writtenIncidents, model }) => {
  model.script = { text: "The cause is tracked in pay-412 [1]. Bruno Takeda wrote PR #58180 for WEB-77 [1]." };
  await visit(page, writtenIncidents, "/studio");
  await explore(page, writtenIncidents);
  const answer = page.getByRole("log");
  const chip = answer.getByRole("button", { name: "pay-412", exact: true });
  await chip.click();
  await expect(answer.getByRole("button", { name: "PR #5818", exact: true })).toBeHidden();

  const node = canvasOf(page).getByRole("button", { name: "PAY-412", exact: true });
  await expect(node).toHaveAttribute("aria-current");
  await expect(async () => {
    const [inner, outer] = [await node.boundingBox(), await canvasOf(page).boundingBox()];
    if (!inner || !outer) throw new Error("The node is not drawn.");
    expect(inner.y + inner.height / 2).toBeCloseTo(outer.y + outer.height / 2, -1);
    expect(inner.x + inner.width / 2).toBeCloseTo(outer.x + outer.width / 2, -1);
  }).toPass();
});

test("the switch compares the two rankings, with no new request", async ({ page, incidents }) => {
  await visit(page, incidents, "/studio");
  const { results, traceLog } = await explore(page, incidents);
  const requests = modelRequests(page);
  const plain = traceLog.withoutGraph.map(({ chunkId }) => chunkId);
  expect(results.map(({ chunkId }) => chunkId)).not.toEqual(plain);
  await page.getByRole("switch", { name: "Compare with no graph" }).press("Space");

  const rows = page.getByRole("list", { name: "Ranking" }).getByRole("listitem");
  for (const [at, { chunkId }] of results.entries()) {
    const before = plain.indexOf(chunkId);
    const move = before === at ? "Same rank" : `${before > at ? "Up" : "Down"} from #${before + 1}`;
    const change = before < 0 ? "Only with the graph" : move;
    await expect(rows.nth(at)).toContainText(change);
    await expect(canvasOf(page).getByTestId(`rf__node-passage:${chunkId}`)).toContainText(change);
  }
  const displaced = plain.filter((chunkId) => !results.some((result) => result.chunkId === chunkId));
  const listed = page.getByRole("list", { name: "Only without the graph" }).getByRole("listitem");
  await expect(listed).toHaveCount(displaced.length);
  await expect(canvasOf(page).getByText(/^Was #/)).toHaveCount(displaced.length);
  expect(requests).toEqual([]);
});

test("a suggestion, a chat reply and a search each lead to a canvas", async ({ page, incidents }) => {
  await visit(page, incidents, "/studio");
  const suggestion = page.getByRole("list", { name: "Suggestions" }).getByRole("button").first();
  const suggested = await suggestion.innerText();
  await suggestion.click();
  await expect(canvasOf(page)).toContainText(suggested);

  await page.goto(incidents.url);
  await (await ask(page, "When is soup served?")).getByRole("link", { name: "Open in Studio" }).click();
  await expect(canvasOf(page)).toContainText("When is soup served?");

  await page.goto(`${incidents.url}/search?q=bicycle+shed`);
  const link = page.getByRole("link", { name: "Open in Studio" });
  await link.waitFor();
  const requests = modelRequests(page);
  await link.click();
  await expect(page).toHaveURL(/\/studio\/[\w-]+$/);
  await page.reload();
  await expect(canvasOf(page)).toContainText("bicycle shed");
  expect(requests).toEqual(["/api/answer/stream"]);
});

for (const { name, options, check } of VIEWS) {
  test.describe(() => {
    test.use(options);

    test(`a chain, its comparison and a summary: each ${name}`, async ({ page, incidents }) => {
      await visit(page, incidents, "/studio");
      await explore(page, incidents);
      await page.getByRole("switch").click();
      await check(page);
      await page.getByRole("switch").click();
      await canvasOf(page).getByRole("button", { name: "PAY-412", exact: true }).press("Enter");
      await expect(page.getByRole("dialog").getByRole("link")).toBeVisible();
      await check(page);
    });
  });
}
