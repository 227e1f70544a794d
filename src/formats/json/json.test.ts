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

test("like records are a table, and whatever is apart from it names its record", async () => {
  const customers = [
    { id: 7, name: "Ana", home: { city: "Oslo" }, orders: [{ total: 9.5 }] },
    { name: "Bo", id: 8 },
  ];
  const document = await documentOf("a.json", JSON.stringify({ customers }, null, 2));
  expect(document.text.split("\n")).toEqual([
    "| customers[].id | name | home.city |",
    "| 7 | Ana | Oslo |",
    "| 8 | Bo |  |",
    "",
    "- customers[Ana].orders[1].total: 9.5",
    "",
  ]);
  expect(locationIn(document, "| 8")).toEqual({ line: 15 });
});

test("what Python writes for a missing number is read", async () => {
  expect(await textOf("a.json", '{"a": NaN, "b": [NaN, 1, -Infinity, 2, Infinity], "c": NaN}')).toBe(
    "- a: NaN\n- b: NaN, 1, -Infinity, 2, Infinity\n- c: NaN\n",
  );
  await expect(entriesOf("a.json", '{"a": NaN, "b": }')).rejects.toThrow("value expected");
});

test("one value over many lines is read under the name of JSON Lines too", async () =>
  expect(await textOf("a.jsonl", '{\n  "a": 1\n}')).toBe("- a: 1\n"));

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
  expect(document.text).toBe("| level | ms | id |\n| warn | 40 |  |\n|  | 7 | x |\n");
  expect(locationIn(document, "| 7")).toEqual({ line: 3 });
  expect(others).toEqual([{ skipped: { name: `${name}: line 4`, reason: "it is not valid JSON" } }]);
  const corpus = await entriesOf(name, '{"id":"a","text":"A"}\n{"id":"b","text":"B"}');
  expect(corpus.map((entry) => entry.externalId)).toEqual(["a", "b"]);
});

test.each([0, 2])("a corpus that was saved as a list, indented by %i, keeps its documents", async (indent) => {
  const corpus = JSON.stringify(
    [
      { id: "a", text: "A" },
      { id: "b", text: "B" },
    ],
    null,
    indent,
  );
  expect((await entriesOf("a.jsonl", corpus)).map((entry) => entry.externalId)).toEqual(["a", "b"]);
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
