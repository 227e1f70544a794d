import { expect, test } from "vitest";
import { readHtml } from "./html.ts";

function headersOf(rows) {
  const { text, blocks } = readHtml(`<style>.c1{color:red}.c2{font-weight:700}</style><table>${rows}</table>`, "file");
  return blocks.filter(({ kind }) => kind === "header").map(({ start, end }) => text.slice(start, end));
}

test.each([
  ["<tr><td><p><b>City</b></p><td><strong>Host</strong><tr><td>Paris<td>Ana", "| City | Host |"],
  ['<tr><td><span class="c1 c2">City</span><td style="font-weight:bold">Host<tr><td>Paris<td>Ana', "| City | Host |"],
  ["<thead><tr><td>City<td>Host</tr></thead><tr><td>Paris<td>Ana", "| City | Host |"],
  ["<tr><td>City<td>Hotel<td>Meal<tr><td>Paris<td>$110<td>31 EUR", "| City | Hotel | Meal |"],
  ["<tr><td>City<td>2025<td>2026<tr><td>Paris<td>110<td>120", "| City | 2025 | 2026 |"],
  ["<tr><td></td><th>Host</th><tr><th>Paris</th><td>Ana", "|  | Host |"],
  ["<tr><th>City<th>Host<tr><th colspan=2>Europe<tr><td>Paris<td>Ana", "| City | Host |"],
  [
    "<tr><th rowspan=2>Town<th colspan=2>2025<th>2026<tr><th>EUR<th>USD<th>EUR<tr><td>Oslo<td>1<td>2<td>3",
    "| Town | 2025 EUR | 2025 USD | 2026 EUR |",
  ],
  [
    "<tr class=c2><td rowspan=2>Town<td colspan=2>2025<tr class=c2><td>EUR<td>USD<tr><td>Oslo<td>1<td>2",
    "| Town | 2025 EUR | 2025 USD |",
  ],
])("%s has one header", (rows, header) => expect(headersOf(rows)).toEqual([header]));

test.each([
  "<tr><td><b>Owner</b><td>Ana<tr><td><b>Budget</b><td>500",
  "<tr><td>Owner<td>Ana<tr><td>Budget<td>500",
  "<tr><td>Berlin<td>100<td>30<tr><td>Paris<td>110<td>31",
  "<tr><td>Berlin<td>n/a<td>n/a<tr><td>Paris<td>110<td>31",
  "<tr><td>Ana<td>Sales<td>Rome<tr><td>Bo<td>Legal<td>Oslo",
])("%s has no header", (rows) => expect(headersOf(rows)).toEqual([]));

test("hidden text is left out, unless a browser's search would find it", () => {
  const html = `<body hidden><p hidden>A<p>B<span style="color:red; DISPLAY: none">C</span><img hidden><p hidden="until-found">D`;
  expect(readHtml(html, "file").text).toBe("B\n\nD\n");
});
