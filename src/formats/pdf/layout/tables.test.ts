import { expect, test } from "vitest";
import { documentOf, locationIn } from "../../../../test/read-files.ts";
import { rule, text, widthOfText, wrap, writePdf } from "../testing/write-pdf.ts";

const read = (...pages) => documentOf("a.pdf", writePdf(pages.map((content) => ({ content }))));
const linesOf = async (content) => (await read(content)).text.split(/\n+/).slice(0, -1);
const BOLD = { font: "Bold" };
/** Cell by cell, as a word processor writes it. */
const row = (y, cells, options, xs = [72, 210, 348]) =>
  cells.flatMap((cell, at) => wrap(cell, 125).map((line, down) => text(xs[at], y + 12 * down, line, options)));
const formatted = (cells) => `| ${cells.join(" | ")} |`;

const HEADER = ["Risk", "Effect", "Remedy"];
const RISKS = [
  [
    "The canal floods the yard in March or April.",
    "No lorry can reach Gate 4 for about a week.",
    "Raise the road by a metre, and ask Arden Water to clear the drains before the thaw sets in.",
  ],
  [
    "The clerk retires before the audit in May.",
    "Nobody can read the ledger that he kept.",
    "Have Mr Roe copy it out, and ask the auditor from Kelso to check each page as it is done.",
  ],
];

test("a table of sentences is not taken for columns of text", async () => {
  const content = [...row(100, HEADER, BOLD), ...row(114, RISKS[0]), ...row(164, RISKS[1])];
  expect(await linesOf(content)).toEqual([HEADER, ...RISKS].map(formatted));
});

test("a cell that starts above its neighbours stays in their row", async () => {
  const tall = [text(72, 138, "Flood"), ...row(114, [RISKS[0][2]], {}, [210]), text(348, 138, "40")];
  const content = [...row(100, HEADER, BOLD), ...tall, ...row(176, ["Fire", "None", "12"])];
  expect(await linesOf(content)).toContain(formatted(["Flood", RISKS[0][2], "40"]));
});

test("a row that the end of a page cuts is one row", async () => {
  const document = await read(
    [
      ...row(600, HEADER, BOLD),
      ...row(614, ["Fire", "None", "Sand"]),
      ...row(628, ["Flood", "Mud", "Raise the road by"]),
    ],
    [text(348, 100, "a metre."), ...row(114, ["Theft", "Loss", "Locks"]), ...row(128, ["Frost", "Ice", "Salt"])],
  );
  expect(document.text).toContain("| Flood | Mud | Raise the road by a metre. |\n| Theft | Loss | Locks |");
  expect(["Flood", "a metre"].map((phrase) => locationIn(document, phrase).page)).toEqual([1, 2]);
});

test("the rest of a cell under a repeated header joins its row", async () => {
  const document = await read(
    [...row(600, HEADER, BOLD), ...row(614, ["Flood", "Mud", "Raise the road by"])],
    [
      ...row(100, HEADER, BOLD),
      ...row(114, ["", "", RISKS[1][0].toLowerCase()]),
      ...row(146, ["Theft", "Loss", "Locks"]),
    ],
  );
  expect(document.text).toContain(`| Raise the road by ${RISKS[1][0].toLowerCase()} |\n| Theft |`);
});

test("a table under a caption does not take the column names of the one above", async () => {
  const table = (y, names) => [...row(y, names, BOLD), ...[1, 2].flatMap((at) => row(y + 14 * at, ["Pump", "4", "5"]))];
  const document = await read([
    ...table(100, ["Item", "March", "April"]),
    text(72, 148, "By year"),
    ...table(166, ["Item", "2025", "2026"]),
  ]);
  expect(document.blocks.map(({ kind }) => kind).join(" ")).toBe("header row row paragraph header row row");
});

test("a row that is drawn without walls keeps its cells", async () => {
  const rows = [
    ["Item", "March", "April"],
    ["Pump", "4", "5"],
    ["Valve", "6", "7"],
  ];
  const content = [
    ...rows.flatMap((cells, at) => row(100 + 18 * at, cells)),
    ...[88, 106, 124, 142].map((y) => rule(68, y, 480, y)),
    ...[68, 206, 344, 480].map((x, at) => rule(x, at % 3 ? 106 : 88, x, 142)),
  ];
  expect(await linesOf(content)).toEqual(rows.map(formatted));
});

test("a currency's sign at the left of a column stays with its figure", async () => {
  const content = [
    ...row(100, ["2026", "2025"], BOLD, [210, 348]),
    ...row(114, ["Sales", "$", "7,534", "$", "6,100"], {}, [72, 210, 280, 348, 420]),
    ...row(128, ["Costs", "1,200", "1,100"], {}, [72, 280, 420]),
  ];
  expect(await linesOf(content)).toEqual([
    "|  | 2026 | 2025 |",
    "| Sales | $ 7,534 | $ 6,100 |",
    "| Costs | 1,200 | 1,100 |",
  ]);
});

test("evenly spaced figures are not taken for the rest of a justified line", async () => {
  const xs = [72, 84 + widthOfText("Oak planks"), 96 + widthOfText("Oak planks528.64")];
  const rows = [
    ["Item", "Jan", "Feb"],
    ["Oak planks", "528.64", "814.26"],
    ["Glue", "372.36", "268.03"],
  ];
  expect(await linesOf(rows.flatMap((cells, at) => row(100 + 14 * at, cells, {}, xs)))).toEqual(rows.map(formatted));
});

const block = (x, [title, ...rest]) => [
  text(x, 100, title, BOLD),
  ...rest.map((line, at) => text(x, 112 + 12 * at, line)),
];

test("addresses side by side above a table are read one after the other", async () => {
  const addresses = [
    ["Bill to", "Ann Lee", "4 Elm St", "Leeds"],
    ["Ship to", "Bob Ray", "9 Oak Rd", "York"],
  ];
  const items = [...row(160, ["Item", "Price"], BOLD, [72, 480]), ...row(174, ["Pump", "40"], {}, [72, 480])];
  const document = await read([...block(72, addresses[0]), ...block(300, addresses[1]), ...items]);
  expect(document.text.replace(/[#\s]+/g, " ")).toBe(` ${addresses.flat().join(" ")} | Item | Price | | Pump | 40 | `);
});

test("two lists side by side are no table", async () => {
  const lists = [
    ["Before", "\x95 Paper", "\x95 Two shifts"],
    ["After", "\x95 Tablets", "\x95 One shift"],
  ];
  const content = lists.flatMap((list, side) => list.map((line, at) => text(72 + 200 * side, 100 + 14 * at, line)));
  expect(await linesOf(content)).toEqual(["Before", "• Paper", "• Two shifts", "After", "• Tablets", "• One shift"]);
});

test("numbered clauses are paragraphs", async () => {
  const clauses = [
    ["3.1", "The tenant pays the rent on the first day of each month.", "The landlord gives a receipt."],
    ["3.2", "The landlord repairs the roof within ten days of a storm.", "The tenant lets him in."],
  ];
  const content = clauses.flatMap(([number, ...lines], at) => [
    text(72, 100 + 32 * at, number),
    ...lines.map((line, down) => text(106, 100 + 32 * at + 12 * down, line)),
  ]);
  expect(await linesOf(content)).toEqual(clauses.map((clause) => clause.join(" ")));
});

test("cells that are centred in their row, and so share no line, are one row", async () => {
  const rows = RISKS.map(([risk, , remedy]) => [risk, remedy]);
  const centred = ([risk, remedy], y) => [...row(y + 6, [risk]), ...row(y, [remedy], {}, [210])];
  const content = [...row(100, ["Risk", "Remedy"], BOLD), ...centred(rows[0], 118), ...centred(rows[1], 172)];
  expect(await linesOf(content)).toEqual([["Risk", "Remedy"], ...rows].map(formatted));
});

test("short columns under headings are no table", async () => {
  const parts = RISKS.map(([risk, , remedy], at) => [
    text(72, 100 + 80 * at, `Part ${at}`, { size: 14 }),
    ...row(130 + 80 * at, [remedy]),
    ...row(118 + 80 * at, [`${risk} ${risk}`], {}, [210]),
  ]);
  const expected = RISKS.flatMap(([risk, , remedy], at) => [`# Part ${at}`, remedy, `${risk} ${risk}`]);
  expect(await linesOf(parts.flat())).toEqual(expected);
});
