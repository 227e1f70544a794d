import { expect, test } from "vitest";
import { documentOf } from "../../../test/read-files.ts";

/** One line for each block, as "kind: text", with a row's bars left out. */
async function layoutOf(csv) {
  const { text, blocks } = await documentOf("sheet.csv", csv);
  const textOf = ({ start, end }) =>
    text
      .slice(start, end)
      .replace(/^\| | \|$/g, "")
      .replaceAll(" | ", ",");
  return blocks.map((block) => `${block.kind}: ${textOf(block)}`);
}

const headersOf = async (csv) => (await layoutOf(csv)).flatMap((line) => line.match(/(?<=^header: ).*/) ?? []);

test("titles and notes stand above a table, and totals and footnotes below", async () => {
  const csv = `Running costs,,
Amounts exclude tax.,,
Exported by,Ana Ruiz,
Date:,2026-04-02,
,,
Item,Jan,Feb
Office,,
Rent,900,900
Coffee,40,
Total,940,900

* Estimated`;
  expect(await layoutOf(csv)).toEqual([
    "heading: Running costs",
    "paragraph: Amounts exclude tax.",
    "paragraph: Exported by: Ana Ruiz",
    "paragraph: Date: 2026-04-02",
    "header: Item,Jan,Feb",
    "row: Office",
    "row: Rent,900,900",
    "row: Coffee,40",
    "row: Total,940,900",
    "paragraph: * Estimated",
  ]);
});

test.each([
  ["only text", "Name,Team\nAna,Sales\nBo,Support", "Name,Team"],
  ["years", "Item,2025,2026\nRent,900,950\nTea,12,14", "Item,2025,2026"],
  ["dates", "Item,2026-01-01,2026-02-01\nRent,900,950", "Item,2026-01-01,2026-02-01"],
  ["months", "Item,Jan-26,Feb-26\nRent,900,950", "Item,Jan-26,Feb-26"],
  ["a scale", "Item,1,2,3\nRent,900,950,920", "Item,1,2,3"],
  ["Japanese months", "店舗,1月,2月\n東京,900,950", "店舗,1月,2月"],
  ["counting over rising figures", "Item,1,2,3\nRent,900,950,990", "Item,1,2,3"],
  ["steps with a unit", "Plan,1 year,2 years,5 years\nTeam,90,170,400", "Plan,1 year,2 years,5 years"],
  ["bands", "Part,1-9,10-49,50+\nBolt,9,8,7", "Part,1-9,10-49,50+"],
  ["an empty corner", ",Q1,Q2\nRent,900,950\nTea,12,14", ",Q1,Q2"],
  ["columns without a name", "Item,Cost\nRent,900,due,soon\nTea,12", "Item,Cost"],
  ["units below", "Item,Cost,Weight,Lot\n,EUR,kg,-\nTea,12,1,4", "Item,Cost EUR,Weight kg,Lot"],
  ["groups above", "Item,2025,,2026,\n,Q1,Q2,Q1,Q2\nTea,1,2,3,4", "Item,2025 Q1,2025 Q2,2026 Q1,2026 Q2"],
  [
    "indented groups",
    ",Plan,,Actual,\nItem,Jan,Feb,Jan,Feb\nTea,5,2,3,4",
    "Item,Plan Jan,Plan Feb,Actual Jan,Actual Feb",
  ],
])("finds a header with %s", async (_kind, csv, header) => {
  expect(await headersOf(csv)).toEqual([header]);
});

test.each([
  ["figures", "Rent,900,950\nTea,12,14"],
  ["ids", "INV-204,Ana\nINV-205,Bo"],
  ["addresses", "Ana,ana@larkspur.example\nBo,bo@larkspur.example"],
  ["values that recur", "Ana,Sales\nBo,Support\nCy,Sales"],
  ["an unknown value", "Ana,n/a,2026-01-05\nBo,31,2026-02-09"],
  ["a glossary", "SLA,Service level agreement\nRPO,Recovery point objective"],
  ["a letterhead", "High St,Invoice no:,INV-77\nLeeds,Date:,2026-03-04"],
  ["fields", "Owner,Ana\nBudget,500\nStart,2026-03-04\nTeam,Sales"],
])("takes no first record of %s for a header", async (_kind, csv) => {
  expect(await layoutOf(csv)).toEqual(csv.split("\n").map((row) => `row: ${row}`));
});

test("each of several tables has its own title and header", async () => {
  const csv =
    "Costs\nItem,Cost\nRent,900\nTea,12\n\nStaff\nName,Team,City\nAna,Sales,Oslo\nBo,Support,Lund\n\nRoom,Seats\nAtlas,12\nBirch,4";
  expect((await layoutOf(csv)).filter((line) => !line.startsWith("row"))).toEqual([
    "heading: Costs",
    "header: Item,Cost",
    "heading: Staff",
    "header: Name,Team,City",
    "header: Room,Seats",
  ]);
});

test("a gap, a group, a word among figures and a repeated header open no table", async () => {
  const csv = "Item,Cost,Owner\nRent,900,Ana\nTea,12,Bo\n\nLegal,to be agreed,Cy\nPost,8,Di\nItem,Cost,Owner\nInk,5,Ed";
  const layout = await layoutOf(csv);
  expect(layout.filter((line) => !line.startsWith("row"))).toEqual(["header: Item,Cost,Owner"]);
  expect(layout).toHaveLength(6);
});

test("a sheet of one column is a heading over its lines", async () => {
  expect(await layoutOf("Guests\nAna Ruiz\nBo Lind")).toEqual([
    "heading: Guests",
    "paragraph: Ana Ruiz",
    "paragraph: Bo Lind",
  ]);
});

test("a table of text below another has its own header", async () => {
  const csv =
    "Supplier,Contact\nNorvik,Ada\nCalder,Ben\n\nHead office,Sales team\nOstra,Cleo\n\nSystem,Owner\nPayroll,Dina";
  expect(await headersOf(csv)).toEqual(["Supplier,Contact", "System,Owner"]);
});

test.each([
  ["titles", "Staff,,,Cars\nOffice,People,,Plate,Miles\nOslo,4,,KX-41,900\nLund,7,,KX-42,50"],
  ["a longer right", "Office,People,,Plate,Miles\nOslo,4,,KX-41,900\nLund,7,,KX-42,50\n,,,KX-43,10"],
  ["a longer left", "Office,People,,Plate,Miles\nOslo,4,,KX-41,900\nLund,7,,KX-42,50\nRome,2\nBari,3"],
  ["another start", ",,,Plate,Miles\n,,,KX-40,5\nOffice,People,,KX-41,900\nOslo,4,,KX-42,50\nLund,7"],
])("tables side by side are told apart by %s", async (_kind, csv) => {
  expect(await headersOf(csv)).toEqual(["Office,People", "Plate,Miles"]);
  expect(await layoutOf(csv)).toEqual(expect.arrayContaining(["row: Oslo,4", "row: KX-41,900"]));
});

test.each([
  ["figures", "Item,Jan,,Feb,Mar\nTea,1,,2,3\nInk,4,,5,6"],
  ["a total", "Item,Qty,,Kind,Cost\nTea,1,,Food,3\nInk,4,,Office,6\n,,,Total,9"],
  ["groups", "Region,Lead,,Shop,Sales\nNorth,Ana,,Oslo,5\n,,,Lund,7\nSouth,Bo,,Rome,8"],
  ["names over its halves", "Person,,,Place\nName,Team,,City,Room\nAna,Sales,,Oslo,Atlas\nBo,Legal,,Lund,Birch"],
])("an empty column does not part a table with %s", async (_kind, csv) => {
  expect(await headersOf(csv)).toHaveLength(1);
});
