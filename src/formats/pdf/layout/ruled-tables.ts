import type { Box, PageWord } from "../../page-words.ts";
import { boxAround, centreOf, heightOf, holds, middleOf, widthOf } from "./boxes.ts";
import { linesOf, phrasesOf, readsOn, textOf } from "./lines.ts";
import { between, countOf, runsOf, shareOf } from "./lists.ts";
import type { Table, TableCell } from "./parts.ts";
import { FIGURE } from "./writing.ts";

/** A page with more is a drawing. */
const MOST_RULES = 600;
/** A taller cell is a frame around a part of the page. */
const MOST_CELL_LINES = 30;

export interface Rules {
  floors: Box[];
  walls: Box[];
}

export interface RuledTable {
  table: Table;
  edges: Box;
  words: PageWord[];
}

const transposed = ({ left, top, right, bottom }: Box): Box => ({ left: top, top: left, right: bottom, bottom: right });

/** Borders are drawn cell by cell, and some twice. */
export function joinRules(strokes: Box[], slack: number): Rules {
  const join = (level: Box[]) =>
    runsOf(
      level.filter((rule) => widthOf(rule) > heightOf(rule)).sort((a, b) => middleOf(a) - middleOf(b)),
      (rule, above) => middleOf(rule) - middleOf(above) > slack,
    ).flatMap((run) => {
      let reach = -Infinity;
      return runsOf(
        run.sort((a, b) => a.left - b.left),
        (rule, previous) => {
          reach = Math.max(reach, previous.right);
          return rule.left > reach + slack;
        },
      ).map(boxAround);
    });
  const [floors, walls] = [join(strokes), join(strokes.map(transposed)).map(transposed)];
  return floors.length + walls.length > MOST_RULES ? { floors: [], walls: [] } : { floors, walls };
}

/** Tables whose rules mark every cell. The others are left to be found by their alignment. */
export function findRuledTables(words: PageWord[], rules: Rules, slack: number, page: number): RuledTable[] {
  const taken = new Set<PageWord>();
  return gridsOf(rules, slack).flatMap((grid) => {
    const edges = boxAround([...grid.floors, ...grid.walls]);
    const inside = words.filter((word) => holds(edges, word) && !taken.has(word));
    const table = inside.length > 0 && tableOf(grid, edges, inside, slack, page);
    if (!table) return [];
    for (const word of inside) taken.add(word);
    return { table, edges, words: inside };
  });
}

/** Rules that touch each other, the narrowest group first, so that a table in a frame keeps its words. */
function gridsOf({ floors, walls }: Rules, slack: number): Rules[] {
  let grids: Rules[] = floors.map((floor) => ({ floors: [floor], walls: [] }));
  for (const wall of walls) {
    const touches = (floor: Box) =>
      wall.right > floor.left - slack &&
      wall.left < floor.right + slack &&
      floor.bottom > wall.top - slack &&
      floor.top < wall.bottom + slack;
    const { met = [], apart = [] } = Object.groupBy(grids, (grid) => (grid.floors.some(touches) ? "met" : "apart"));
    grids = [
      ...apart,
      { floors: met.flatMap((grid) => grid.floors), walls: [...met.flatMap((grid) => grid.walls), wall] },
    ];
  }
  const width = (grid: Rules) => widthOf(boxAround(grid.floors));
  return grids.filter((grid) => grid.floors.length > 1 && grid.walls.length > 0).sort((a, b) => width(a) - width(b));
}

function tableOf(grid: Rules, edges: Box, words: PageWord[], slack: number, page: number): Table | undefined {
  const spansBetween = (cuts: number[]) => {
    const distinct = runsOf(
      cuts.sort((a, b) => a - b),
      (cut, previous) => cut - previous > 2 * slack,
    );
    return between(distinct, ([from = 0], [to = 0]) => ({ from, to, centre: (from + to) / 2 }));
  };
  const columns = spansBetween([edges.left, edges.right, ...grid.walls.map(centreOf)]);
  const bands = spansBetween([edges.top, edges.bottom, ...grid.floors.map(middleOf)]);
  if (columns.length < 2) return undefined;
  const closing = (rules: Box[], at: number) => rules.filter((rule) => Math.abs(middleOf(rule) - at) <= 2 * slack);
  const covers = (rules: Box[] = [], at: number) => rules.some((rule) => rule.left < at && rule.right > at);
  const walls = columns.map(({ from }) => closing(grid.walls.map(transposed), from));
  const cells: PageWord[][][] = [];
  for (const band of bands) {
    const ceiling = closing(grid.floors, band.from);
    const within = words.filter((word) => middleOf(word) >= band.from && middleOf(word) < band.to);
    const phrases = linesOf(within, page).flatMap((line) => phrasesOf(line, grid.walls));
    const hasText = ({ from, to }: (typeof columns)[number]) =>
      phrases.some(({ left, right }) => left > from && right < to);
    // A header or every other row may be drawn without walls, and still have a cell in each column.
    const isParted = new Set(
      runsOf(columns, (_, __, at) => covers(walls[at], band.centre))
        .filter((run) => countOf(run, hasText) > Math.max(1, run.length / 2))
        .flat()
        .filter(({ from }) => !phrases.some(({ left, right }) => left < from && right > from)),
    );
    const row: PageWord[][] = [];
    columns.forEach((column, at) => {
      const { centre } = column;
      const fromLeft = covers(walls[at], band.centre) || isParted.has(column) ? undefined : row.at(-1);
      row.push(fromLeft ?? (covers(ceiling, centre) ? undefined : cells.at(-1)?.[at]) ?? []);
    });
    cells.push(row);
  }
  const indexIn = (spans: { from: number }[], at: number) =>
    Math.max(
      0,
      spans.findLastIndex(({ from }) => from <= at),
    );
  for (const word of words) cells[indexIn(bands, middleOf(word))]?.[indexIn(columns, centreOf(word))]?.push(word);

  const lined = new Map([...new Set(cells.flat())].map((cell) => [cell, linesOf(cell, page)]));
  const rows = cells
    .filter((row, at) => row.some((cell, column) => cell.length > 0 && cell !== cells[at - 1]?.[column]))
    .map((row) => row.map((cell) => lined.get(cell) ?? []));
  if (!marksEveryCell(rows) || shareOf([...lined.values()], (cell) => cell.length > 0) < 0.15) return undefined;
  return { rows, columns: columns.map(({ from, to }) => ({ left: from, right: to })), headerRows: 0 };
}

function marksEveryCell(rows: TableCell[][]): boolean {
  const filled = rows.map((row) => [...new Set(row)].filter((cell) => cell.length > 0));
  const lines = filled.flat(2);
  if (!filled.some((row) => row.length > 1) || filled.flat().some((cell) => cell.length > MOST_CELL_LINES))
    return false;
  const isList = (cell: TableCell) => cell.length > 2 && !between(cell, readsOn).some(Boolean);
  const isFigures = (cell: TableCell) => cell.length > 1 && cell.every((line) => FIGURE.test(textOf(line)));
  const holdsRecords = (row: TableCell[]) =>
    countOf(row, (cell) => cell.length > 1) > 1 && (row.some(isFigures) || (rows.length <= 3 && row.every(isList)));
  const hasColumns = (cell: TableCell) => shareOf(cell, (line) => phrasesOf(line).length > 1) > 0.7;
  return (
    filled.filter(holdsRecords).flat(2).length < lines.length / 2 &&
    shareOf(filled, (row) => row.some(hasColumns)) < 0.7
  );
}
