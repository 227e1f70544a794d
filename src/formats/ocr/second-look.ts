import type { GreyImage } from "../page-words.ts";
import { runsOf } from "../pdf/layout/lists.ts";
import type { Engine, Line, Word } from "./engine.ts";
import { edit, toGrey } from "./grey-image.ts";
import { CERTAIN, confidenceOf } from "./legible-words.ts";

const LONGEST_CELL = 4;
/** In pixels. The engine errs differently at each size. */
const HEIGHTS = [28, 40, 56];

/** Reads each doubted cell again by itself, and keeps the surest reading. Among its neighbours, "77,728" was "11.128". */
export async function lookAgain(engine: Engine, image: GreyImage, lines: Line[]): Promise<void> {
  for (const line of lines) {
    const { rowHeight } = line.rowAttributes;
    const cells = runsOf(line.words, (word, previous) => word.bbox.x0 - previous.bbox.x1 > rowHeight);
    line.words = [];
    for (const cell of cells) {
      line.words.push(
        ...(cell.length <= LONGEST_CELL && isDoubted(cell) ? await surestReading(engine, image, cell) : cell),
      );
    }
  }
}

const textOf = (cell: Word[]) => cell.map((word) => word.text).join("");

/** The engine can be sure of a figure whose point it has missed. */
function isDoubted(cell: Word[]): boolean {
  return cell.some((word) => word.confidence < CERTAIN) || /^\P{L}?\d{2,}$/u.test(textOf(cell));
}

/** A point or a comma between digits is missed far more often than it is imagined. */
function isBetter(reading: Word[], other: Word[]): boolean {
  const addsPoint = (a: Word[], b: Word[]) =>
    textOf(a) !== textOf(b) && textOf(a).replace(/(?<=\d)[.,](?=\d)/g, "") === textOf(b);
  return addsPoint(reading, other) || (!addsPoint(other, reading) && confidenceOf(reading) > confidenceOf(other));
}

async function surestReading(engine: Engine, image: GreyImage, cell: Word[]): Promise<Word[]> {
  const edges = (edge: keyof Word["bbox"]) => cell.map((word) => word.bbox[edge]);
  const [left, top] = [Math.max(0, Math.min(...edges("x0")) - 2), Math.max(0, Math.min(...edges("y0")) - 2)];
  const width = Math.min(image.width, Math.max(...edges("x1")) + 2) - left;
  const height = Math.min(image.height, Math.max(...edges("y1")) + 2) - top;
  if (height < 12 || width < height / 4) return cell;
  let best = cell;
  for (const target of HEIGHTS) {
    const piece = edit(image).extract({ left, top, width, height }).resize({ height: target });
    const padded = await toGrey(
      piece.extend({ top: target, bottom: target, left: target, right: target, background: "white" }),
    );
    const words = engine.read(padded, "line").flatMap((line) => line.words);
    const across = (x: number) => left + ((x - target) * height) / target;
    if (isBetter(words, best))
      best = words.map((word) => ({
        ...word,
        bbox: { x0: across(word.bbox.x0), y0: top, x1: across(word.bbox.x1), y1: top + height },
      }));
    if (!isDoubted(best)) break;
  }
  return best;
}
