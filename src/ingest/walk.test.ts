import { execFileSync } from "node:child_process";
import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { folderWith, writeFiles } from "../../test/fixtures.ts";
import { walk } from "./walk.ts";
import { watchPath } from "./watch.ts";

const filesNamed = (...names) => Object.fromEntries(names.map((name) => [name, "Text"]));
const listed = async (root, named) => (await walk(root, named)).files.map((file) => file.name);

test("lists what git lists, under any rules", async () => {
  const folders = ["", "a/", "a/b/", "a/b/a/", "b/", "b/[x] y/"];
  const names = folders.flatMap((folder) => ["one.md", "two.txt", "One.MD"].map((name) => folder + name));
  const part = fc.constantFrom("a", "b", "*", "**", "*.md", "t?o.txt", "one.md", "[ab]", "\\[x] y");
  const pattern = fc
    .tuple(
      fc.constantFrom("", "", "!", "!", "/", "!/", "#"),
      fc.array(part, { minLength: 1, maxLength: 2 }),
      fc.constantFrom("", "", "/", "  "),
    )
    .map(([start, parts, end]) => start + parts.join("/") + end);
  const file = fc
    .tuple(fc.constantFrom("", "\ufeff"), fc.array(pattern, { maxLength: 3 }), fc.constantFrom("\n", "\r\n"))
    .map(([mark, lines, end]) => mark + lines.join(end) + end);
  const root = folderWith(filesNamed(...names));
  const git = (...args) => execFileSync("git", args, { cwd: root, encoding: "utf8" });
  git("init", "--quiet");

  await fc.assert(
    fc.asyncProperty(fc.array(file, { minLength: 4, maxLength: 4 }), async (files) => {
      writeFiles(root, Object.fromEntries(files.map((text, at) => [`${folders[[0, 1, 2, 4][at]]}.gitignore`, text])));
      const expected = git("ls-files", "-z", "--others", "--exclude-per-directory=.gitignore").split("\0");
      expect(await listed(root)).toEqual(expected.filter((name) => /\.(md|txt)$/i.test(name)).sort());
    }),
    { seed: 1, numRuns: 60 },
  );
});

test("a nearer .gitignore brings a folder back, and an inner repository starts afresh", async () => {
  const root = folderWith({
    ...filesNamed("a/[b]/kept.md", "a/[b]/lost.txt", "inner/.git/HEAD", "inner/kept.txt"),
    ".gitignore": "a/*/\n*.txt",
    "a/.gitignore": "!*/",
  });
  expect(await listed(root)).toEqual(["a/[b]/kept.md", "inner/kept.txt"]);
});

test.each([
  ["*.txt", ["a.md"]],
  ["docs/\n*.txt", ["a.md"]],
  ["work\n*.txt", ["a.md"]],
  ["/work/docs/*", ["a.md", "b.txt"]],
  ["work/**", ["a.md", "b.txt"]],
  ["*", ["a.md", "b.txt"]],
  ["*\n!*/\n!*.txt", ["b.txt"]],
])("a named folder is read under a parent's rules %j", async (rules, expected) => {
  const root = folderWith({ ...filesNamed(".git/HEAD", "work/docs/a.md", "work/docs/b.txt"), ".gitignore": rules });
  expect(await listed(join(root, "work/docs"))).toEqual(expected);
  expect(await listed(root, ["work/docs"])).toEqual(expected.map((name) => `work/docs/${name}`));
});

test("rules from outside the repository, or without one, do not reach in", async () => {
  const root = folderWith({ ...filesNamed("plain/a.md", "repo/.git/HEAD", "repo/docs/a.md"), ".gitignore": "*.md" });
  expect([await listed(join(root, "plain")), await listed(join(root, "repo/docs"))]).toEqual([["a.md"], ["a.md"]]);
});

test("says what it skipped and why, a folder in one entry", async () => {
  const root = folderWith({
    ...filesNamed("a.md", "build/b.md", "build/c/d.md", ".env", "id_rsa", "~$plan.docx", "run.exe", "..data/mount.md"),
    ...filesNamed(".hr/pay.md"),
    ".gitignore": "build",
  });
  const links = { "out.md": folderWith(), "gone.md": "none", "in.md": "build/b.md", "env.txt": ".env" };
  for (const [name, target] of Object.entries({ ...links, "mount.md": "..data/mount.md", "pay.md": ".hr/pay.md" }))
    symlinkSync(target, join(root, name));
  const { files, skipped } = await walk(root);
  expect(files.map((file) => file.name)).toEqual(["a.md", "mount.md"]);
  expect(skipped.map(({ name, reason }) => `${name}: ${reason}`)).toEqual([
    "..data/: it is hidden",
    ".env: it is hidden",
    ".gitignore: it is hidden",
    ".hr/: it is hidden",
    "build/: .gitignore excludes it",
    "env.txt: it is a link to another place in the folder",
    "gone.md: it is a link that leads nowhere",
    "id_rsa: it may hold a key or password",
    "in.md: it is a link to another place in the folder",
    "out.md: it is a link that leads out of the folder",
    "pay.md: it is a link to another place in the folder",
    "run.exe: .exe files are not supported",
    "~$plan.docx: it is an Office lock file",
  ]);
});

test("nothing is listed below a .gitignore that cannot be read", async () => {
  const root = folderWith({ ...filesNamed("a/x.md", "b/x.md"), "a/.gitignore": Buffer.from("x.md", "utf16le") });
  symlinkSync("missing", join(root, "b/.gitignore"));
  const reason = expect.stringContaining("cannot be read");
  expect(await walk(root)).toMatchObject({ files: [], failed: ["a", "b"].map((name) => ({ name, reason })) });
  await expect(walk(join(root, "a"))).rejects.toThrow("Nothing was removed");
});

test("accented names are the same however they are stored", async () => {
  const root = folderWith({ ...filesNamed("Re\u0301sume\u0301.MD", "e\u0301te\u0301.md"), ".gitignore": "été.md" });
  expect(await listed(root)).toEqual(["Résumé.MD"]);
});

test.runIf(process.platform === "linux")("a name in a code page is read, and twin names are reported", async () => {
  const root = folderWith(filesNamed("é.md", "e\u0301.md"));
  writeFileSync(Buffer.from(join(root, "Gebühren für März.txt"), "latin1"), "Text");
  expect(await walk(root)).toMatchObject({
    files: [{ name: "Gebühren für März.txt" }, { name: "é.md" }],
    failed: [{ name: "é.md", reason: expect.stringContaining("rename one") }],
  });
});

test("an ignored folder is watched only once .gitignore lets it in", async () => {
  const root = folderWith({ ...filesNamed("build/a.md"), ".gitignore": "build/" });
  const onChange = vi.fn();
  const calls = (count) => vi.waitFor(() => expect(onChange).toHaveBeenCalledTimes(count), 5000);
  onTestFinished(watchPath(root, onChange, expect.unreachable));
  await calls(1);
  writeFiles(root, { "build/a.md": "Edited" });
  await new Promise((resolve) => setTimeout(resolve, 450));
  expect(onChange).toHaveBeenCalledTimes(1);
  writeFiles(root, { ".gitignore": "" });
  // Once for the edit, and once when the new watches are set.
  await calls(3);
  writeFiles(root, { "build/a.md": "Edited again" });
  await calls(4);
});
