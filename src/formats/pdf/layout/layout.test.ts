import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { documentOf, locationIn } from "../../../../test/read-files.ts";
import { DocumentBuilder } from "../../document-builder.ts";
import { rule, text, widthOfText, wrap, writePdf } from "../testing/write-pdf.ts";
import { layOutPages } from "./lay-out-pages.ts";

const read = (...pages) => documentOf("a.pdf", writePdf(pages.map((content) => ({ content }))));
const blocksOf = ({ text, blocks }) => blocks.map(({ kind, start, end }) => `${kind}: ${text.slice(start, end)}`);
const lines = (x, y, list, options) => list.map((line, at) => text(x, y + 12 * at, line, options));
const row = (y, cells, options, xs = [72, 200, 380, 470]) => cells.map((cell, at) => text(xs[at], y, cell, options));
const BOLD = { font: "Bold" };
const PROSE = `The night shift counted every pallet in the cold room before the auditor came, and found that the ledger
  had been right all along. Nobody was more surprised than the clerk who kept it, since he had written most of it from
  memory on the bus, and had lost the receipts in a storm that also took the roof off the depot. The manager thanked
  him in a short speech and went back to her office to ask the insurer about the roof, which was by then lying in a
  field on the far side of the canal, where the sheep had taken to sleeping under it.`.replace(/\s+/g, " ");

describe("columns", () => {
  test.each([
    [2, "column by column"],
    [2, "line by line"],
    [3, "column by column"],
    [3, "line by line"],
    [3, "backwards"],
  ])("%i are read in order between a title and a table, when written %s", async (count, order) => {
    const width = 468 / count;
    const wrapped = wrap(PROSE, width - 14);
    const height = Math.ceil(wrapped.length / count);
    const placed = wrapped.map((line, at) => ({ line, x: 72 + width * Math.floor(at / height), y: at % height }));
    if (order === "line by line") placed.sort((a, b) => a.y - b.y);
    if (order === "backwards") placed.reverse();
    const document = await read([
      text(120, 100, "How the ledger came to be right after all", { size: 20 }),
      ...placed.map(({ line, x, y }) => text(x, 130 + 12 * y, line)),
      ...row(260, ["Depot", "Pallets", "Roofs"], BOLD),
      ...row(274, ["Arden", "40", "0"]),
      ...row(288, ["Kelso", "12", "1"]),
    ]);
    expect(blocksOf(document)).toEqual([
      "heading: How the ledger came to be right after all",
      `paragraph: ${PROSE}`,
      "header: | Depot | Pallets | Roofs |",
      "row: | Arden | 40 | 0 |",
      "row: | Kelso | 12 | 1 |",
    ]);
  });

  test("numbers that count the lines stay out of the sentences", async () => {
    const wrapped = wrap(PROSE, 180);
    const document = await read(wrapped.flatMap((line, at) => row(100 + 20 * at, [`${at + 1}`, line], {}, [40, 72])));
    expect(document.text).toContain(PROSE);
  });
});

describe("paragraphs", () => {
  test("a sentence runs over a page's end, past its footnote", async () => {
    const wrapped = wrap(PROSE, 468);
    const document = await read(
      [...lines(72, 640, wrapped.slice(0, 2)), text(72, 700, "1 The bus was late.", { size: 8 })],
      lines(72, 100, wrapped.slice(2)),
    );
    expect(blocksOf(document)).toEqual([`paragraph: ${PROSE}`, "paragraph: 1 The bus was late."]);
    const pages = ["night shift", wrapped[2], "The bus"].map((phrase) => locationIn(document, phrase).page);
    expect(pages).toEqual([1, 2, 1]);
  });

  test.each([
    ["inter-", "national", "international"],
    ["well-", "known", "well-known"],
    ["Anglo-", "Saxon", "Anglo-Saxon"],
    ["COVID-", "19", "COVID-19"],
    ["Lager-", "haltung", "Lagerhaltung"],
    ["pre-", "and post-war", "pre- and post-war"],
    ["co-", "operative (a co-operative)", "co-operative (a co-operative)"],
  ])("%s at a line's end, and then %s", async (before, after, joined) => {
    const document = await read(lines(72, 100, [`The depot is run as what they call ${before}`, `${after} here.`]));
    expect(document.text).toBe(`The depot is run as what they call ${joined} here.\n`);
  });

  test("headings rank by size and weight, and items by indent", async () => {
    const document = await read([
      text(72, 100, "Handbook", { size: 18 }),
      text(72, 130, "1. Leave", BOLD),
      ...lines(72, 150, ["\x95 Ask your manager two weeks ahead, and wait for her", "   answer in writing."]),
      text(90, 174, "- Not in December"),
      text(72, 186, "\x95 Book it"),
    ]);
    expect(document.text).toBe(
      "# Handbook\n\n## 1. Leave\n\n• Ask your manager two weeks ahead, and wait for her answer in writing.\n  - Not in December\n• Book it\n",
    );
  });

  test("the lines of a receipt stay apart", async () => {
    const items = [
      "Copper pipe 2 m $14.00",
      "Member discount $2.00",
      "Sales tax (8.5%) $1.02",
      "Paid by Visa card $13.02",
    ];
    expect(blocksOf(await read(lines(72, 100, items)))).toEqual(items.map((item) => `paragraph: ${item}`));
  });
});

describe("tables", () => {
  const stock = [
    ...row(100, ["Item", "Notes", "Count", "Price"], BOLD),
    ...row(118, ["Pump", "Comes with a steel housing and a", "2", "1,200.00"]),
    text(200, 130, "spare seal"),
    ...row(148, ["Valve", "Brass | bronze", "", "35.50"]),
    ...row(166, ["Belt", "", "14", "980.00"]),
  ];
  const floors = [88, 106, 136, 154, 172].map((y) => rule(68, y, 540, y));
  const walls = [68, 196, 376, 466, 540].map((x) => rule(x, 88, x, 172));

  test.each([
    ["no rules", []],
    ["rules between its rows", floors],
    ["a grid", [...floors, ...walls]],
    ["rules only around its header and columns", [floors[0], floors[1], floors[4], ...walls]],
  ])("one with %s keeps wrapped and empty cells in place", async (_, rules) => {
    expect(blocksOf(await read([...stock, ...rules]))).toEqual([
      "header: | Item | Notes | Count | Price |",
      "row: | Pump | Comes with a steel housing and a spare seal | 2 | 1,200.00 |",
      "row: | Valve | Brass \\| bronze |  | 35.50 |",
      "row: | Belt |  | 14 | 980.00 |",
    ]);
  });

  test("a name at the left of a column belongs to the figures at its right", async () => {
    const figures = ["7", "1,400,000", "21"].flatMap((figure, at) => [
      text(72, 114 + 14 * at, "Arden"),
      text(250 - widthOfText(figure), 114 + 14 * at, figure),
    ]);
    const document = await read([...row(100, ["Depot", "Cost"], BOLD), ...figures]);
    expect(document.text).toBe("| Depot | Cost |\n| Arden | 7 |\n| Arden | 1,400,000 |\n| Arden | 21 |\n");
  });

  test.each([true, false])("one that goes on overleaf is one table (header repeated: %s)", async (isRepeated) => {
    const page = (number) => [
      ...(number === 1 || isRepeated ? row(50, ["Depot", "Orders", "Returns"], BOLD) : []),
      ...[1, 2, 3].flatMap((at) => row(50 + 18 * at, [`Depot ${number}${at}`, "", `${at}`])),
    ];
    const document = await read(page(1), page(2), page(3));
    expect(document.blocks.map((block) => block.kind)).toEqual(["header", ...Array(9).fill("row")]);
    expect(locationIn(document, "| Depot 31 |  | 1 |")).toEqual({ page: 3 });
  });

  test("a header or a row that a page break leaves alone stays in its table", async () => {
    const body = [100, 114].flatMap((y) => row(y, ["Arden", "40", `${y}`]));
    const document = await read(row(600, ["Depot", "Orders", "Returns"], BOLD), body, row(100, ["Kelso", "12", "1"]));
    expect(document.blocks.map((block) => block.kind)).toEqual(["header", "row", "row", "row"]);
  });

  test("a numbered heading and indented source code are no table", async () => {
    const xs = [72, 100];
    const code = ["let total = 0;", "total += price;"].flatMap((line, at) =>
      row(120 + 12 * at, [`${at + 1}`, line], {}, xs),
    );
    const document = await read([...row(100, ["3.1", "Adding up"], BOLD, xs), ...code]);
    expect(document.text).toMatch(/^# 3\.1 Adding up\n[^|]*$/);
  });

  test("a form keeps each label with its value, though all labels are written first", async () => {
    const labels = lines(72, 100, ["Invoice number:", "Customer:", "Due:"]);
    const document = await read([...labels, ...lines(300, 100, ["INV-204", "Jane Roe", "4 May 2026"])]);
    expect(document.text).toBe("| Invoice number: | INV-204 |\n| Customer: | Jane Roe |\n| Due: | 4 May 2026 |\n");
  });
});

describe("running lines", () => {
  const page = (number) => [
    text(72, 45, number % 2 ? "Depot Handbook" : "Northwind Ltd"),
    ...lines(72, 100, [`Rule ${number * 7} is short.`, "It applies to everyone."]),
    text(72, 750, ["Leave", "Pay", "Travel", "Safety"][number - 1]),
    text(500, 750, `${number + 10}`),
  ];

  test("are dropped, on odd and even pages, with the section's name beside the number", async () => {
    const document = await read(...[1, 2, 3, 4].map(page));
    expect(document.text.replace(/\s+/g, " ").trim()).toBe(
      [7, 14, 21, 28].map((number) => `Rule ${number} is short. It applies to everyone.`).join(" "),
    );
  });

  test("include a page's number that was misread", async () => {
    const pages = ["Page 10of 2", "Page 2 of 2"].map((foot, at) => [text(72, 300, `Rule ${at}.`), text(72, 750, foot)]);
    expect((await read(...pages)).text).not.toContain("Page");
  });

  test("stay on a single page", async () => {
    expect((await read(page(1))).text).toMatch(/^Depot Handbook\n[\s\S]*Leave 11\n$/);
  });

  test("are not numbered titles, or totals that differ", async () => {
    const invoice = (number, total) => [
      text(72, 50, `Invoice ${number}`, { size: 16 }),
      text(72, 300, "Thank you for your order of this month."),
      text(72, 750, `Total ${total}`),
    ];
    const document = await read(invoice(101, 40), invoice(102, 95));
    expect(document.text.match(/(Invoice|Total) \d+/g)).toEqual(["Invoice 101", "Total 40", "Invoice 102", "Total 95"]);
  });
});

test("wherever words and rules lie, no word is lost or doubled, and each box's range is its word", async () => {
  const place = fc.record({
    column: fc.nat(11),
    line: fc.nat(24),
    size: fc.constantFrom(10, 10, 10, 7, 16),
    isBold: fc.boolean(),
    angle: fc.constantFrom(0, 0, 0, 0, 0, 0, 90),
    ending: fc.constantFrom("", "", ".", ":", "|"),
    initial: fc.constantFrom("w", "W", ""),
  });
  const page = fc.record({
    places: fc.array(place, { maxLength: 200, size: "max" }),
    floors: fc.array(fc.nat(25)),
    walls: fc.array(fc.nat(12)),
  });
  await fc.assert(
    fc.property(fc.array(page, { minLength: 1, maxLength: 3 }), (drawn) => {
      let order = 0;
      const pages = drawn.map(({ places, floors, walls }, at) => ({
        number: at + 1,
        width: 600,
        height: 1000,
        words: places.map(({ column, line, size, ending, initial, ...style }) => {
          const [left, top] = [40 * column + 2, 300 + 13 * line];
          const text = `${initial}${1000 + order}${ending}`;
          return { ...style, text, left, top, right: left + 36, bottom: top + size, order: order++ };
        }),
        rules: [
          ...floors.map((line) => ({ left: 0, right: 480, top: 299 + 13 * line, bottom: 299 + 13 * line })),
          ...walls.map((column) => ({ left: 40 * column, right: 40 * column, top: 299, bottom: 624 })),
        ],
      }));
      const builder = new DocumentBuilder();
      const boxes = layOutPages(builder, pages);
      const document = builder.finish(undefined, "");
      // A cell that spans rows, or a header that spans columns, is said in each.
      const outsideTables = document.text.replace(/^\| .*/gm, "").match(/\d{4}/g) ?? [];
      expect(new Set(outsideTables).size).toBe(outsideTables.length);
      if (pages.every(({ rules }) => rules.length === 0) && !document.blocks.some(({ kind }) => kind === "header"))
        expect(boxes.flat()).toHaveLength(order);
      pages.forEach(({ words, number }, at) => {
        const found = boxes[at].map(
          ([start, end, , top]) => `${document.text.slice(start, end).replace("\\", "")} ${top}`,
        );
        expect([...new Set(found)].sort()).toEqual(words.map(({ text, top }) => `${text} ${top * 10}`).sort());
        for (const [start] of boxes[at])
          expect(document.anchors.findLast((anchor) => anchor.start <= start).page).toBe(number);
      });
    }),
    { seed: 7, numRuns: 60, endOnFailure: true },
  );
});
