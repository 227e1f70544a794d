import type { GreyImage } from "../page-words.ts";
import { INK } from "./grey-image.ts";

const GREATEST_SKEW = 15;
const SKEW_STEP = 0.2;
/** Summed apart, since at a wrong angle the lines of one column may meet those of the next. */
const STRIPS = 4;
const MOST_POINTS = 20_000;
/** Text that runs the other way is ruled out when its lines are this many times less sharp. */
const DECISIVE = 4;

/**
 * The clockwise turns, in degrees, that may set a page of dark text upright, the likeliest first. The engine does not
 * do this well: at 3° it passed over two thirds of a page with a table.
 */
export function likelyTurns(image: GreyImage): number[] {
  const [level, sideways] = [sharpestLines(image, 0), sharpestLines(image, 90)];
  const likely = [level, sideways].filter(
    ({ sharpness }) => DECISIVE * sharpness >= Math.max(level.sharpness, sideways.sharpness),
  );
  return [0, 180].flatMap((half) => likely.map(({ turn }) => turn + half));
}

/** Ink that is summed along the lines of text rises and falls more sharply than at any other angle. */
function sharpestLines(image: GreyImage, quarter: number): { turn: number; sharpness: number } {
  const points = strokeStarts(image, quarter === 0 ? 1 : image.width);
  const reach = image.width + image.height;
  const bandHeight = Math.ceil(reach / 1500);
  const bandsInStrip = Math.ceil((2 * reach) / bandHeight);
  const bands = new Int32Array(STRIPS * bandsInStrip);
  function sharpnessAt(turn: number): number {
    const [sin, cos] = [Math.sin((turn * Math.PI) / 180), Math.cos((turn * Math.PI) / 180)];
    bands.fill(0);
    for (const { x, y } of points) {
      const strip = Math.floor(STRIPS * (quarter === 0 ? x / image.width : y / image.height));
      const band = strip * bandsInStrip + Math.floor((reach + 0.5 + x * sin + y * cos) / bandHeight);
      bands[band] = (bands[band] ?? 0) + 1;
    }
    return bands.reduce((sum, count, at) => sum + (count - (bands[at - 2] ?? 0)) ** 2, 0) / (points.length ** 2 || 1);
  }
  // A few words show no clear angle, and are best left as they are.
  let best = { turn: quarter, sharpness: 1.1 * sharpnessAt(quarter) };
  for (let turn = quarter - GREATEST_SKEW; turn <= quarter + GREATEST_SKEW; turn += SKEW_STEP) {
    const sharpness = sharpnessAt(turn);
    if (sharpness > best.sharpness) best = { turn, sharpness };
  }
  return best;
}

/** Where ink begins, going along the text. So a rule or the edge of the paper counts once, and not for its length. */
function strokeStarts({ width, pixels }: GreyImage, stride: number): { x: number; y: number }[] {
  const starts: number[] = [];
  for (let at = stride; at < pixels.length; at++) {
    if ((pixels[at] ?? 0) < INK && (pixels[at - stride] ?? 0) >= INK) starts.push(at);
  }
  const every = Math.ceil(starts.length / MOST_POINTS);
  return starts.filter((_, index) => index % every === 0).map((at) => ({ x: at % width, y: Math.floor(at / width) }));
}
