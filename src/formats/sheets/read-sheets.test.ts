import { readFileSync } from "node:fs";
import { utils, write } from "@e965/xlsx";
import { stringify } from "csv-stringify/sync";
import * as fc from "fast-check";
import { expect, test, vi } from "vitest";
import { documentOf, entriesOf, locationIn } from "../../../test/read-files.ts";
import { ordersAsCsv, ordersAsXlsx } from "./testing/orders.ts";

const sample = (name) => readFileSync(new URL(`testing/${name}`, import.meta.url));

function workbookOf(sheets, bookType = "xlsx", extras = {}) {
  const book = utils.book_new();
  for (const [name, rows] of Object.entries(sheets))
    utils.book_append_sheet(book, Object.assign(utils.aoa_to_sheet(rows), extras), name);
  return write(book, { type: "buffer", bookType });
}

const textOf = async (name, content) => (await documentOf(name, content)).text;

test("values read as they are displayed", async () => {
  const shown = [
    [0.125, "0.0%", "12.5%"],
    [1.005, "0.00", "1.01"],
    [1234.5, "#,##0.00 [$€-407]", "1,234.50 €"],
    [501, "00000", "00501"],
    [123456789012345, "General", "123456789012345"],
    [123456789.12, "General", "123456789.12"],
    [0.1 + 0.2, "General", "0.3"],
    [46085, "m/d/yy", "2026-03-04"],
    [46085.5, "m/d/yy h:mm", "2026-03-04 12:00"],
    [46085, "[$-407]d. mmmm yyyy", "4. März 2026"],
    [1.5, "[h]:mm", "36:00"],
  ];
  const row = [...shown.map(([v, z]) => ({ t: "n", v, z })), true, { t: "e", v: 7 }, "007"];
  const texts = [...shown.map(([, , text]) => text), "TRUE", "#DIV/0!", "007"];
  expect(await textOf("a.xlsx", workbookOf({ Values: [row] }))).toContain(`| ${texts.join(" | ")} |`);
});

test.each(["xlsx", "xls", "ods"])("reads dates from 1904, results, comments and hidden rows in %s", async (kind) => {
  const printed = vi.spyOn(console, "error");
  const document = await documentOf(`costs.${kind}`, sample(`costs.${kind}`));
  expect(document.title).toBe("costs");
  expect(document.text).toContain(
    "# Costs\n\n| Item | Due | Cost | Twice |\n| Café | 04.03.2026 | ($1,234.50) | -2469 |",
  );
  expect(locationIn(document, "Comment on Café, ($1,234.50): Agreed with Ana")).toEqual({ sheet: "Costs", row: 2 });
  expect(locationIn(document, "Rent")).toEqual({ sheet: "Costs", row: 3 });
  expect(printed).not.toHaveBeenCalled();
});

test("a formula without a result is shown and reported", async () => {
  const [{ document }, { skipped }] = await entriesOf("costs.xlsx", sample("costs.xlsx"));
  expect(document.text).toContain("| Rent | 2026-04-05 | 900 | =C3*2 |");
  expect(skipped.name).toBe("costs.xlsx: 1 of the formulas in sheet Costs");
});

test("a formula without a result is reported in the old format too", async () => {
  const [{ document }, { skipped }] = await entriesOf("a.xls", sample("uncalculated.xls"));
  expect(document.text).toContain("| Tea | 4 | =B1*2 |");
  expect(skipped.name).toBe("a.xls: 1 of the formulas in sheet Costs");
});

test("merged cells name the columns and the rows that they span", async () => {
  const rows = [
    ["Sales"],
    ["Region", "Shop", "2026"],
    [null, null, "Q1", "Q2"],
    ["North", "Oslo", 7, 5],
    [null, "Lund", 9, 3],
  ];
  const merges = ["A1:D1", "A2:A3", "B2:B3", "C2:D2", "A4:A5"].map(utils.decode_range);
  expect(await textOf("a.xlsx", workbookOf({ One: rows }, "xlsx", { "!merges": merges }))).toBe(
    "# One\n\n## Sales\n\n| Region | Shop | 2026 Q1 | 2026 Q2 |\n| North | Oslo | 7 | 5 |\n| North | Lund | 9 | 3 |\n",
  );
});

test("every sheet with content is read under its name", async () => {
  const document = await documentOf("a.xlsx", workbookOf({ One: [["Tea", 1]], Empty: [], Two: [[], ["Ink", 2]] }));
  expect(document.text).toBe("# One\n\n| Tea | 1 |\n\n# Two\n\n| Ink | 2 |\n");
  expect(locationIn(document, "Ink")).toEqual({ sheet: "Two", row: 2 });
});

test.each([
  ["HTML", "<html><body><table><tr><th>Item<th>Cost<tr><td>Thé<td>12</table>"],
  ["text", "Item\tCost\r\nThé\t12\r\n"],
  [
    "XML",
    workbookOf(
      {
        One: [
          ["Item", "Cost"],
          ["Thé", 12],
        ],
      },
      "xlml",
    ),
  ],
])("reads an .xls file that is %s", async (_kind, content) => {
  expect(await textOf("export.xls", content)).toContain("| Item | Cost |\n| Thé | 12 |");
});

test.each([
  ["a.xlsx", "Not a spreadsheet, only a sentence."],
  ["a.xls", "<html><body>Please sign in, again</body></html>"],
  ["a.xls", Buffer.from(Array.from({ length: 900 }, (_, at) => (at * at * 31) % 256))],
  ["a.xls", sample("costs.xls").subarray(0, 2000)],
  ["a.xlsx", sample("costs.xlsx").subarray(0, 2000)],
])("refuses junk in %s", async (name, content) => {
  await expect(entriesOf(name, content)).rejects.toThrow(/damaged|binary data/);
});

test("refuses a workbook whose sheet was corrupted", async () => {
  const bytes = workbookOf({ One: [["Tea", 1]] });
  bytes.write("Tax", bytes.indexOf("Tea"));
  await expect(entriesOf("a.xlsx", bytes)).rejects.toThrow("damaged");
});

test("says that a workbook has a password", async () => {
  const bytes = Buffer.from(sample("costs.xls"));
  // The record after the first becomes FILEPASS, as in a protected file.
  bytes.write("2f00060000003412cdab", bytes.indexOf(Buffer.from("0908100000060500", "hex")) + 20, "hex");
  await expect(entriesOf("a.xls", bytes)).rejects.toThrow("it is encrypted");
  await expect(entriesOf("a.ods", sample("locked.ods"))).rejects.toThrow("it is encrypted");
});

test("the generated orders are the same in both formats", async () => {
  expect(await textOf("a.xlsx", ordersAsXlsx(30))).toBe(`# Orders\n\n${await textOf("a.csv", ordersAsCsv(30))}`);
});

test("a grid gives the same text however it is saved", async () => {
  const words = fc.constantFrom("Tea", "Crème, fine", 'Pipe 12"', "a;b", "x|y", "two\nlines", "東京");
  const record = fc.tuple(words, fc.constantFrom("12", "-814,38", "007", "1.5"), words);
  const saving = fc.record({
    kind: fc.constantFrom(",", ";", "\t", "|", "xlsx", "xlsb", "biff8", "ods"),
    emptyRows: fc.array(fc.nat(8), { maxLength: 4 }),
    emptyColumns: fc.array(fc.nat(3), { maxLength: 2 }),
    quoted: fc.boolean(),
    record_delimiter: fc.constantFrom("\n", "\r\n"),
    encoding: fc.constantFrom("utf8", "utf16le"),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(record, { minLength: 1, maxLength: 6 }), saving, async (records, options) => {
      const { kind, emptyRows, emptyColumns, quoted, record_delimiter, encoding } = options;
      const clean = [["Item", "Cost", "Note"], ...records];
      const rows = clean.map((row) => emptyColumns.reduce((cells, at) => cells.toSpliced(at, 0, ""), row));
      for (const at of emptyRows) rows.splice(at, 0, []);
      const text = () => stringify(rows, { delimiter: kind, quoted, record_delimiter, quoted_match: "\n" });
      const read =
        kind.length === 1
          ? await textOf("a.csv", Buffer.from(`\ufeff${text()}`, encoding))
          : (await textOf("a.xls", workbookOf({ One: rows }, kind))).replace("# One\n\n", "");
      const expected = clean.map(
        (row) => `| ${row.map((cell) => cell.replace("\n", " ").replace("|", "\\|")).join(" | ")} |\n`,
      );
      expect(read).toBe(expected.join(""));
    }),
    { seed: 1, numRuns: 100 },
  );
});
