import * as fc from "fast-check";
import { expect, test } from "vitest";
import { documentOf, entriesOf, locationIn } from "../../../test/read-files.ts";
import { linesOf } from "./lines-of.ts";

const textOf = async (name, content) => (await documentOf(name, content)).text;

test("settings are read with their key paths and lines, past comments and trailing commas", async () => {
  const document = await documentOf(
    "deploy/app.json",
    `// Production
    { "database": {
        "pool": { "max": 20, },
        "account": 12345678901234567890 },
      "regions": ["eu", "us"], "flags": {}, "icon": "${"QUJD".repeat(200)}" }`,
  );
  expect(document.text.split("\n")).toEqual([
    "- database.pool.max: 20",
    "- database.account: 12345678901234567890",
    "- regions: eu, us",
    "- flags: (empty)",
    "- icon: (encoded data)",
    "",
  ]);
  expect([document.title, locationIn(document, "database.account")]).toEqual(["app.json", { line: 4 }]);
});

test("a record's fields stay together, and whatever is apart from them names the record", async () => {
  const note = "Prefers calls. ".repeat(20).trim();
  const ana = { id: 7, name: "Ana", home: { city: "Oslo" }, orders: [{ total: 9.5 }], note };
  const document = await documentOf("a.json", JSON.stringify({ customers: [ana] }, null, 2));
  expect(document.text.split("\n")).toEqual([
    "- customers[Ana] id: 7; name: Ana; home.city: Oslo",
    `- customers[Ana] note: ${note}`,
    "- customers[Ana].orders[1] total: 9.5",
    "",
  ]);
  expect(locationIn(document, "home.city")).toEqual({ line: 7 });
});

test("no key and no value is lost, whatever the shape", async () => {
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      fc.nat(),
      fc.array(tie("value"), { maxLength: 4 }),
      fc.dictionary(fc.constantFrom("name", "id", "a", "b"), tie("value")),
    ),
  }));
  await fc.assert(
    fc.asyncProperty(value, async (json) => {
      const text = await textOf("a.json", JSON.stringify(json));
      expect((JSON.stringify(json).match(/\w+/g) ?? []).filter((word) => !text.includes(word))).toEqual([]);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test("broken and absurd JSON is refused with its cause", async () => {
  await expect(entriesOf("a.json", '{\n"a": 1\n"b": 2}')).rejects.toThrow("comma expected on line 3, column 1");
  await expect(entriesOf("a.json", "[".repeat(100_000))).rejects.toThrow("limit of 200 levels");
});

test.each(["a.jsonl", "a.json"])("the lines of %s are records, unless they are documents", async (name) => {
  const [{ document }, ...others] = await entriesOf(name, '{"level":"warn","ms":40}\n\n{"id":"x","ms":7}\n{"lev');
  expect(document.text).toBe("- [1] level: warn; ms: 40\n- [x] id: x; ms: 7\n");
  expect(locationIn(document, "ms: 7")).toEqual({ line: 3 });
  expect(others).toEqual([{ skipped: { name: `${name}: line 4`, reason: "it is not valid JSON" } }]);
  const corpus = await entriesOf(name, '{"id":"a","text":"A"}\n{"id":"b","text":"B"}');
  expect(corpus.map((entry) => entry.externalId)).toEqual(["a", "b"]);
});

test("lines are the same wherever the pieces end", async () => {
  const text = fc.string({ unit: fc.constantFrom("a", "é", "👍", "\r", "\n", "\r\n", " "), maxLength: 30 });
  await fc.assert(
    fc.property(text, fc.constantFrom("utf8", "utf16le"), fc.integer({ min: 1, max: 9 }), (whole, encoding, size) => {
      const expected = whole.split(/\r\n?|\n/).map((text, at) => ({ number: at + 1, text }));
      expect([...linesOf(Buffer.from(whole, encoding), encoding, size)]).toEqual(
        expected.filter((line) => line.text.trim()),
      );
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("a notebook gives its prose, code and printed output", async () => {
  const outputs = [{ text: ["42\n"] }, { data: { "image/png": "QUJD" } }];
  const cells = [
    { cell_type: "markdown", source: ["# Churn\n", "By **month**."] },
    { cell_type: "code", source: "print(total)", outputs },
  ];
  expect(await textOf("a.ipynb", JSON.stringify({ cells }))).toBe("# Churn\n\nBy month.\n\nprint(total)\n\n42\n");
});
