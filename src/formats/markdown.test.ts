import { describe, expect, test } from "vitest";
import { readMarkdown } from "./markdown.ts";

const textOf = (source) => readMarkdown(source, "file").document.text;

describe("a tag that is only mentioned, or left open", () => {
  const openings = [
    "script",
    "style",
    "nav",
    "select",
    "iframe",
    "svg",
    "pre",
    "textarea",
    "table",
    "h2",
    "div hidden",
  ];
  const cases = [...openings.map((tag) => [`<${tag}>`, `</${tag.split(" ")[0]}>`]), ["<!--", "-->"], ["<?php", "?>"]];

  test.each(cases)("%s takes nothing with it", (start, end) => {
    const code = [`~~~\n${start}${end}\n~~~`, `~~~\n${end}\n~~~`, `    ${start}${end}`, `Type \`${end}\`.`];
    for (const mention of [`Paste the ${start} tag here.`, `${start} goes here.`]) {
      for (const later of ["", ...code, `${start}x${end}`]) {
        const text = textOf(`${mention}\n\nKept.\n\n${later}\n\n## Price\n\nIt costs **40** euros.`);
        expect(text, `${mention} ${later}`).toContain(`${mention}\n\nKept.\n\n`);
        expect(text, `${mention} ${later}`).toContain("\n\n## Price\n\nIt costs 40 euros.\n");
      }
    }
  });

  test.each([
    "Open with <script>.\n\nKept.\n\nEnd with </script>.",
    "<script> opens it.\n\n## Kept\n\nEnd with </script>.",
    '<div><a href="broken>\n\nKept.',
    "<div>\n\nUse <div hidden> here.\n\nKept.\n\n</div>",
    "<div>a <!-- b</div>\n\nKept.",
    "<div>If a<b it is Kept.</div>",
  ])("%j loses no text", (source) => expect(textOf(source)).toContain("Kept"));

  test("differs from real markup, which is still left out", () => {
    const unread = "<script>\na();\n\nb();\n</script>\n\n<!--\n\n# Old\n\n-->\n\n<div hidden>\n\nDraft\n\n</div>";
    expect(textOf(`${unread}\n\nShown<span hidden> not</span>.`)).toBe("Shown.\n");
  });
});

describe("front matter", () => {
  test.each([
    ["---\nTitle: Zebra\nunavailable_on: Fridays\n---", "Zebra", "unavailable_on: Fridays"],
    ["---\nowner: {name: Ana, title: CFO}\n---", "file", "owner name: Ana\n\nowner title: CFO"],
    [
      "---\nnav_order: 1\neleventyNavigation: {key: a}\nmenu: {main: a}\nredirect_from: [/a]\na: b\n---",
      "file",
      "a: b",
    ],
    ["---\nlinks:\n  - {text: Home, url: /}\nteam:\n  - name: Ana\n---", "file", "team name: Ana"],
    ["---\ntitle: Onboarding: day one\ntags:\n- a\n- b\n---", "Onboarding: day one", "tags: a, b"],
    ["---\ntitle: *Draft*\nowner: @ana\n---", "*Draft*", "owner: @ana"],
    ["---\nloop: &a [*a]\n---", "file", "loop: &a [*a]"],
    [`+++\ntitle = "A \\"B\\"" # c\ntags = ["a", 'b']\n[menu.main]\ntitle = "x"\n+++`, 'A "B"', "tags: a, b"],
  ])("%j is read", (block, title, fields) => {
    expect(readMarkdown(`${block}\nBody`, "file").document).toMatchObject({ title, text: `${fields}\n\nBody\n` });
  });

  test.each([
    ["2020-03-03T10:00:00Z", "2020-03-03T10:00:00Z"],
    ["March 3, 2020", "2020-03-03"],
    ["Tue, 3rd Mar 2020 10:00", "2020-03-03"],
    ["Sept. 3 2020", "2020-09-03"],
    ["2020/03/03", "2020-03-03"],
    ["01/02/2020", undefined],
    ["February 30, 2020", undefined],
    ["Week 3, 2020", undefined],
  ])("the date %s means %s, and stays in the text", (written, date) => {
    expect(readMarkdown(`---\nDate: ${written}\n---`, "file")).toMatchObject({
      date,
      document: { text: `Date: ${written}\n` },
    });
  });
});
