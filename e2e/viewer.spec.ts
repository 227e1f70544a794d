import { expect } from "@playwright/test";
import { ask, type Install, push, sourcePanel, test, visit } from "./fixtures.ts";

async function versionOf({ api }: Install, id: string): Promise<{ id: string; text: string }> {
  return (await (await api.get(`/api/sources/${id}`)).json()).version;
}

test("a range is highlighted exactly across blocks and cells, in the version that was cited", async ({
  page,
  quoting,
}) => {
  const table = "| Tool | Shelf | Note |\n|---|---|---|\n| Saw \\| blade | | sharp |\n| Drill | Upper | heavy |";
  const id = await push(quoting, "tools.md", `# Tools\n\nKeep 🔧 them tidy.\n\n- Wipe first\n\n${table}`);
  const { id: version, text } = await versionOf(quoting, id);
  await push(quoting, "tools.md", "# Tools\n\nThe shelves are gone.");

  await visit(
    page,
    quoting,
    `/sources/${id}?version=${version}&start=${text.indexOf("tidy")}&end=${text.indexOf("per")}`,
  );
  const marked = ["tidy.", "Wipe first", "Tool", "Shelf", "Note", "Saw | blade", "sharp", "Drill", "Up"];
  await expect(page.locator("mark")).toHaveText(marked);
  await expect(page.getByRole("cell")).toHaveText(["Saw | blade", "", "sharp", "Drill", "Upper", "heavy"]);
  await expect(page.getByText("This is an older version")).toBeVisible();
  await page.getByRole("link", { name: "Read the current version" }).click();
  await expect(page.getByText("The shelves are gone.")).toBeVisible();
});

test("a very long document opens at the highlight, and renders the rest on the way", async ({ page, quoting }) => {
  const id = await push(quoting, "short.md", "Stands in for a document that would take minutes to index.");
  const opened = await (await quoting.api.get(`/api/sources/${id}`)).json();
  let text = "";
  const blocks = Array.from({ length: 50_000 }, (_, at) => {
    const start = text.length;
    text += `Entry ${at} of the ledger.\n\n`;
    return { kind: "paragraph", start, end: text.length - 2 };
  });
  const json = { ...opened, version: { ...opened.version, text, blocks } };
  await page.route(`**/api/sources/${id}*`, (route) => route.fulfill({ json }));

  await visit(page, quoting, `/sources/${id}?start=${blocks[40_000]?.start}&end=${blocks[40_000]?.end}`);
  await expect(page.locator("mark")).toHaveText("Entry 40000 of the ledger.");
  await expect(page.locator("mark")).toBeInViewport();
  expect(await page.locator("article p").count()).toBeLessThan(2000);
  await page.getByRole("article").press("Home");
  await expect(page.getByText("Entry 0 of the ledger.")).toBeInViewport();
});

test("markup in a document or from a model stays text", async ({ page, writing, model }) => {
  const image = `<img src="${model.origin}/pixel" onerror="document.title='broken'">`;
  const sentence = `The mascot is a heron called Pip ${image} ![heron](${model.origin}/heron)`;
  await push(writing, "mascot.txt", `${sentence}.\n\n<script>document.title='broken'</script>`, "text");
  const links = `<p>Open <a href="javascript:document.title='broken'">the trap</a> or <a href="${model.origin}/">the site</a>.</p>${image}`;
  const linking = await push(writing, "links.html", links, "html");
  model.script = { text: `${sentence} [1].` };

  await visit(page, writing, "/");
  const turn = await ask(page, "What is the mascot called?");
  await expect(turn).toContainText("Written by");
  await expect(turn).toContainText("<img src=");
  await turn.getByRole("link", { name: "Citation 1" }).first().click();
  await expect(sourcePanel(page)).toContainText("<script>document.title='broken'</script>");
  await expect(page.locator("main :is(img, script, iframe)")).toHaveCount(0);

  await page.goto(`${writing.url}/search?q=mascot`);
  await expect(page.getByRole("list", { name: "Results" })).toContainText("<img src=");
  await page.goto(`${writing.url}/sources/${linking}`);
  await expect(page.getByRole("article").getByRole("link")).toHaveText(["the site"]);
  await expect(page.locator("main img")).toHaveCount(0);
  expect(model.strayRequests).toEqual([]);
});
