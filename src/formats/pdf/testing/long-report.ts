import { rule, type TestPage, text, widthOfText, wrap, writePdf } from "./write-pdf.ts";

const choices = (list: string) => list.split(/,\s+/);
const TOWNS = choices("Arden, Brixby, Calder, Dunmore, Elsworth, Farrow, Glenby, Harlow, Ivybridge, Jarrow, Kelso");
const ACTORS =
  choices(`The night shift, Our auditor, The purchasing team, A contractor, The site manager, Customer support,
  The safety officer, An apprentice, The finance office, Each supervisor`);
const DEEDS = choices(
  "inspected, replaced, ordered, repaired, approved, counted, returned, tested, insured, relabelled",
);
const GOODS =
  choices(`pumps, pallets, forklifts, cold rooms, scanners, loading doors, batteries, conveyor belts, valves,
  fire alarms, delivery vans, shelves`);
const REASONS =
  choices(`after the spring flood, before the lease ran out, because two suppliers had raised their prices,
  while the east wing was closed, although the budget had not been settled, to shorten the queue at the gate,
  as the insurer had asked, once the new rota was agreed`);
const [LEFT, RIGHT, TOP, BOTTOM, PITCH] = [72, 540, 90, 720, 14];

/**
 * A report of so many pages, the same on every call: about 500 words a page under a running header, with headings,
 * paragraphs that run over the page's end, and a table in every third section.
 */
export function longReport(pageCount: number): Buffer {
  let seed = 7;
  const below = (limit: number) => {
    seed = (seed * 48271) % 2147483647;
    return seed % limit;
  };
  const pick = (list: string[]) => list[below(list.length)] ?? "";
  const sentence = () =>
    `${pick(ACTORS)} ${pick(DEEDS)} ${2 + below(900)} ${pick(GOODS)} in ${pick(TOWNS)} ${pick(REASONS)}.`;

  const pages: TestPage[] = [];
  let y = Infinity;
  function addLine(draw: () => string[], height = PITCH): void {
    if (y > BOTTOM) {
      const furniture = [text(LEFT, 45, "Northwind Depots: Operations Review", { size: 8 })];
      pages.push({ content: [...furniture, text(290, 760, `Page ${pages.length + 1} of ${pageCount}`, { size: 8 })] });
      y = TOP;
    }
    pages.at(-1)?.content.push(...draw());
    y += height;
  }
  function addRow([name = "", ...figures]: string[], font = "Regular"): void {
    const cells = () => figures.map((figure, at) => text(300 + 110 * at - widthOfText(figure), y, figure, { font }));
    addLine(() => [text(LEFT, y, name, { font }), ...cells(), rule(LEFT, y + 5, RIGHT, y + 5)], 18);
  }

  for (let section = 1; pages.length <= pageCount; section++) {
    y += 10;
    addLine(() => [text(LEFT, y, `${section} The ${pick(GOODS)} of ${pick(TOWNS)}`, { size: 14, font: "Bold" })], 22);
    for (let paragraphs = 3 + below(4); paragraphs > 0; paragraphs--) {
      const paragraph = Array.from({ length: 3 + below(5) }, sentence).join(" ");
      for (const line of wrap(paragraph, RIGHT - LEFT)) addLine(() => [text(LEFT, y, line)]);
      y += 8;
    }
    if (section % 3 > 0) continue;
    addRow(["Depot", "Orders", "Returns", "Cost"], "Bold");
    for (const town of TOWNS.slice(below(6))) addRow([town, `${below(9000)}`, `${below(90)}`, `$${below(900)}.50`]);
  }
  return writePdf(pages.slice(0, pageCount), { info: "/Title (Operations Review)" });
}
