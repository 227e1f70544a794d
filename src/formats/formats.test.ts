import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { entriesOf } from "../../test/read-files.ts";
import { formatOf } from "./formats.ts";
import { readText } from "./read-text.ts";

const FORMATS = { md: "markdown", html: "html", txt: "text" };
const read = (name, content) => readText(FORMATS[name.split(".")[1]], content, name.split(".")[0]).document;
const blocks = ({ text, blocks }) => blocks.map(({ kind, start, end }) => [kind, text.slice(start, end)]);

describe("Markdown", () => {
  test("becomes readable text that knows its blocks and links", () => {
    const document = read(
      "a.md",
      "# Trips\n\nBook **early** in\n[the portal](https://example.com).\n\n3. Fly\n   - Aisle\n\n```sh\nrun  it\n```\n",
    );
    expect(document.title).toBe("Trips");
    expect(document.text).toBe("# Trips\n\nBook early in the portal.\n\n3. Fly\n  - Aisle\n\nrun  it\n");
    expect(document.links.map(({ start, end, href }) => [document.text.slice(start, end), href])).toEqual([
      ["the portal", "https://example.com"],
    ]);
  });

  test("reads front matter, and leaves two rules with prose between them alone", async () => {
    const [entry] = await entriesOf("a.md", "---\ntitle: Rota\ndate: 2026-03-04\nlayout: page\nowner: Ana\n---\nBody");
    expect([entry.document.title, entry.date, entry.document.text]).toEqual([
      "Rota",
      "2026-03-04",
      "date: 2026-03-04\n\nowner: Ana\n\nBody\n",
    ]);
    expect(read("a.md", "---\nJust prose\n---\nMore").text).toContain("Just prose");
  });

  test.each([
    ["Run deploy <service-name> on List<String>.", "Run deploy <service-name> on List<String>."],
    ["Set <title> and <select> first.\n\nThen go on.", "Set <title> and <select> first.\n\nThen go on."],
    ["The limit is ~~$50~~ $75.", "The limit is ~~$50~~ $75."],
    ["Write to [payroll](mailto:pay@example.com).", "Write to payroll (pay@example.com)."],
    ['See [leave]({% page "/leave/" %}).{% comment %}Draft{% endcomment %}', "See leave."],
    ["Use `{% raw %}` and Hello {{name}}.", "Use {% raw %} and Hello {{name}}."],
    ['!!! tip "Be brief"\n    Say it **once**.', "Be brief Say it once."],
  ])("keeps the meaning of %s", (source, text) => expect(read("a.md", source).text).toBe(`${text}\n`));
});

describe("HTML", () => {
  test("leaves out scripts, styles and navigation", () => {
    const document = read(
      "a.html",
      "<title>A &amp; B</title><style>p{}</style><nav>Home</nav><p>One<br>two<script>x()</script><p>Three",
    );
    expect([document.title, document.text]).toEqual(["A & B", "One two\n\nThree\n"]);
  });

  test("keeps cells under their columns across spans", () => {
    const html = `<table><tr><th>Region<th>City<th>Limit<tr><td rowspan=2>EU<td><p>Oslo</p><td><a href="/x">210</a><tr><td>Rome<td>150</table>`;
    const document = read("a.html", html);
    expect(blocks(document)).toEqual([
      ["header", "| Region | City | Limit |"],
      ["row", "| EU | Oslo | 210 |"],
      ["row", "| EU | Rome | 150 |"],
    ]);
    expect(document.text.slice(document.links[0].start, document.links[0].end)).toBe("210");
  });

  test("loses no word, however the tags are nested", async () => {
    const tag = fc
      .constantFrom(..."p div table tr td th ul ol li pre h2 a b br".split(" "))
      .chain((name) => fc.constantFrom(`<${name}>`, `</${name}>`));
    await fc.assert(
      fc.property(fc.array(tag, { maxLength: 25, size: "max" }), (tags) => {
        const { text } = read("a.html", tags.map((one, at) => `${one} w${at}x `).join(""));
        expect(tags.map((_, at) => `w${at}x`).filter((word) => !text.includes(word))).toEqual([]);
      }),
      { seed: 1, numRuns: 2000 },
    );
  });

  test("refuses absurd nesting", () => expect(() => read("a.html", "<div>".repeat(100_000))).toThrow("nested"));
});

test("plain text stays exactly as it is, with wrapped lines joined and records apart", () => {
  const text = "This paragraph was wrapped by an editor at a fixed\nwidth, long ago.\nOwner: Ana\n- An item\n";
  const document = read("a.txt", text);
  expect(document.text).toBe(text);
  expect(document.blocks.map((block) => block.kind)).toEqual(["paragraph", "paragraph", "item"]);
});

test("JSON lines report each bad line and go on", async () => {
  const lines = [
    '{"_id": 7, "text": "Seven"}',
    "{oops",
    "",
    '{"text": "x"}',
    '{"id": "7", "text": "Again"}',
    '{"id": "b", "title": "B", "text": "a\\u0000b"}',
  ];
  expect(
    (await entriesOf("a.jsonl", lines.join("\n"))).map(
      (entry) => entry.problem ?? [entry.externalId, entry.document.text],
    ),
  ).toEqual([
    ["7", "Seven"],
    expect.stringContaining("line 2: not valid JSON"),
    'line 4: it has no "id" or "_id"',
    'line 5: the id "7" is already on line 1',
    ["b", "a b"],
  ]);
});

test.each([
  ["a.md", "---\ntitle: T\n---\n# A\n\nB\n"],
  ["a.txt", "A\nB\n"],
  ["a.html", "<pre>A\nB</pre>"],
  ["a.jsonl", '{"id":"a","text":"A"}\n{"id":"b","text":"B"}\n'],
])("%s reads the same as Windows saves it", async (name, content) => {
  const documents = (all) => all.map((entry) => entry.document);
  const saved = await entriesOf(
    name.replace(/\.\w+$/, (extension) => extension.toUpperCase()),
    `\ufeff${content.replaceAll("\n", "\r\n")}`,
  );
  expect(documents(saved)).toEqual(documents(await entriesOf(name, content)));
});

test("a file that cannot be read is refused with its cause", async () => {
  await expect(entriesOf("a.txt", new Uint8Array(64))).rejects.toThrow("binary data");
  expect(() => formatOf("a.exe", 1)).toThrow("not supported");
  expect(() => formatOf("a.md", 21 * 2 ** 20)).toThrow("limit of 20 MB");
});

test.each([
  ["a.md", "# Café\n\nZoë"],
  ["a.txt", "Zoë"],
  ["a.json", '{"café": "Zoë"}'],
  ["a.jsonl", '{"id": "a", "title": "Café", "text": "Zoë"}'],
])("%s reads the same with its accents stored apart", async (name, content) =>
  expect(await entriesOf(name, content.normalize("NFD"))).toEqual(await entriesOf(name, content)),
);
