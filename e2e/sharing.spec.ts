import { expect, type Page } from "@playwright/test";
import { ask, test, untilIndexed, visit } from "./fixtures.ts";

async function drop(page: Page, name: string, text: string): Promise<void> {
  const dataTransfer = await page.evaluateHandle(
    (file) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([file.text], file.name));
      return transfer;
    },
    { name, text },
  );
  const zone = page.getByRole("region", { name: "Add documents" });
  await zone.dispatchEvent("dragover", { dataTransfer });
  await expect(zone).toContainText("Drop to upload");
  await zone.dispatchEvent("drop", { dataTransfer });
}

test("an upload is private until shared, and deleting it withdraws the answer", async ({
  page,
  browser,
  quoting,
  watch,
}) => {
  await visit(page, quoting, "/admin/users");
  await page.getByRole("button", { name: "Invite" }).click();
  await page.getByLabel("Email").fill("tomas@larkspur.example");
  await page.getByRole("radio", { name: "Viewer" }).check();
  await page.getByRole("button", { name: "Create link" }).click();
  const link = await page.getByLabel("Invitation link").inputValue();
  await page.getByRole("button", { name: "Done" }).click();

  await page.getByRole("link", { name: "Sources" }).click();
  await drop(page, "retreat.md", "# Summer retreat\n\nThe summer retreat takes place in Tallinn.");
  await expect(page.getByRole("region", { name: "Activity" })).toContainText("1 added");
  const share = page.getByRole("button", { name: "Share Summer retreat" });
  await expect(share).toContainText("Only you");
  await untilIndexed(quoting);

  await using context = await browser.newContext();
  watch.over(context);
  const viewer = await context.newPage();
  await viewer.goto(link);
  await viewer.getByLabel("Name").fill("Tomas Ferreira");
  await viewer.getByLabel("Password").fill("another long password");
  await viewer.getByRole("button", { name: "Create account" }).click();
  await viewer.getByRole("link", { name: "Sources" }).click();
  await expect(viewer.getByRole("region", { name: "Documents" })).toContainText("Time off");
  await expect(viewer.getByText("Summer retreat")).toBeHidden();
  await expect(viewer.getByRole("button", { name: /Choose files|Delete|Share/ })).toHaveCount(0);
  await viewer.goto(`${quoting.url}/admin/users`);
  await expect(viewer.getByText("This page is for admins")).toBeVisible();

  await share.click();
  await page.getByRole("checkbox", { name: "Tomas Ferreira" }).check();
  await page.getByRole("button", { name: "Save" }).click();
  await expect(share).toContainText("tomas@larkspur.example");
  await viewer.getByRole("link", { name: "New chat", exact: true }).click();
  const turn = await ask(viewer, "Where does the summer retreat take place?");
  await expect(turn).toContainText("Tallinn");

  await page.getByRole("button", { name: "Delete Summer retreat" }).click();
  await page.getByRole("button", { name: "Delete", exact: true }).click();
  await expect(page.getByRole("dialog")).toBeHidden();
  await expect(share).toBeHidden();
  await viewer.reload();
  await expect(turn).toContainText("This answer was withdrawn");
  await expect(viewer.getByText("Tallinn")).toBeHidden();
});

test("a file that cannot be read says why, and can be discarded", async ({ page, quoting }) => {
  await visit(page, quoting, "/admin/ingest");
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Choose files" }).click();
  await (await chooser).setFiles({ name: "blank.md", mimeType: "text/markdown", buffer: Buffer.from("\n") });
  const row = page.getByRole("listitem").filter({ hasText: "blank.md" });
  await expect(row).toContainText("holds no text");
  await row.getByRole("button", { name: "Discard" }).click();
  await expect(row).toBeHidden();
});

test("a group can be made and deleted", async ({ page, quoting }) => {
  await visit(page, quoting, "/admin/users");
  await page.getByRole("button", { name: "New group" }).click();
  await page.getByLabel("Name").fill("Field team");
  await page.getByRole("checkbox", { name: "Maya Lindqvist" }).check();
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByRole("listitem").filter({ hasText: "field team" })).toContainText("1 person");
  await page.getByRole("button", { name: "Delete field team" }).click();
  await page.getByRole("button", { name: "Delete", exact: true }).click();
  await expect(page.getByText("No groups yet.")).toBeVisible();
});
