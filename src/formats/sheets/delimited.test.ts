import { expect, test } from "vitest";
import { documentOf, locationIn } from "../../../test/read-files.ts";
import { LIMITS } from "../limits.ts";
import { gridOfDelimited } from "./delimited.ts";
import { cellCounter } from "./grid.ts";

const cellsIn = (text) => gridOfDelimited(text, ",").rows.map(({ cells }) => cells.join(" ¦ "));

test.each([
  ["decimal commas", "Tea;-814,38;1,5\nInk;2,25;3,5", ["Tea ¦ -814,38 ¦ 1,5", "Ink ¦ 2,25 ¦ 3,5"]],
  [
    "a title with commas",
    "Oslo, 2026\nDraft, final\nItem;Cost\nTea;1,5",
    ["Oslo, 2026", "Draft, final", "Item ¦ Cost", "Tea ¦ 1,5"],
  ],
  ["lists in a column", "Item,Tags\nTea,a;b\nInk,c;d", ["Item ¦ Tags", "Tea ¦ a;b", "Ink ¦ c;d"]],
  ["a stated separator", "sep=^\nItem^Cost\nTea^1,5", ["Item ¦ Cost", "Tea ¦ 1,5"]],
  ["mixed line ends", "a,b\r\nc,d\ne,f\rg,h", ["a ¦ b", "c ¦ d", "e ¦ f", "g ¦ h"]],
  ["spaces around quotes", 'Tea, "green, loose" , 007', ["Tea ¦ green, loose ¦ 007"]],
  ["a quote inside a value", '"Big" box,5\nPipe 12",6\n"a ""b""",7', ['"Big" box ¦ 5', 'Pipe 12" ¦ 6', 'a "b" ¦ 7']],
  ["a quote never closed", 'a,"open\nb,2\n"c, d",3', ['a ¦ "open', "b ¦ 2", "c, d ¦ 3"]],
])("reads text with %s", (_kind, text, rows) => {
  expect(cellsIn(text)).toEqual(rows);
});

test("rows have the numbers that a spreadsheet program shows", async () => {
  const document = await documentOf("a.csv", 'sep=;\nItem;Note\nTea;"two\nlines"\n\nInk;blue');
  expect(locationIn(document, "two lines")).toEqual({ row: 2 });
  expect(locationIn(document, "Ink")).toEqual({ row: 4 });
});

test("a file of empty rows has no text", async () => {
  expect((await documentOf("a.csv", ",,\n,,\n")).blocks).toEqual([]);
});

test("cells past the limit are refused", () => {
  const count = cellCounter();
  count({ length: LIMITS.cells });
  expect(() => count(["one more"])).toThrow("its number of cells is over the limit of 20,000,000");
});
