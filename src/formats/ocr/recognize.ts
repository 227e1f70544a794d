import type { GreyImage, PageWord } from "../page-words.ts";
import { type Line, sharedEngine } from "./engine.ts";
import { eraseRules } from "./erase-rules.ts";
import { darkOnWhite, MOST_PIXELS_READ } from "./grey-image.ts";
import { confidenceOf, legibleWords, type Reading } from "./legible-words.ts";
import { likelyTurns } from "./likely-turns.ts";
import { overlookedWords } from "./overlooked-words.ts";
import { lookAgain } from "./second-look.ts";
import { type TurnedImage, turnImage } from "./turn-image.ts";

/** In pixels. Much lower lines are read again at this height: at 19, a sixth of a page's words came out wrong. */
const GOOD_LINE = 32;
const UPRIGHT_CONFIDENCE = 70;
/** Less than this may be a signature, a stamp or the grain of a photo. */
const NOTABLE_CHARACTERS = 80;
const ILLEGIBLE =
  "OCR cannot make out its writing, which is unclear or in a language that TRACEPILOT_OCR_LANGUAGES does not name";

/**
 * The words in a scan, with their edges in its pixels once it is set upright. What cannot be made out is dropped, and
 * `leaveOut` is told when that is much of the page.
 */
export async function recognize(image: GreyImage, leaveOut?: (reason: string) => void): Promise<PageWord[]> {
  const engine = await sharedEngine();
  const ink = await darkOnWhite(image);
  let scale = 1;
  let best: (Reading & { turned: TurnedImage }) | undefined;
  for (const turn of likelyTurns(ink)) {
    let turned = eraseRules(await turnImage(ink, turn, scale));
    let lines = engine.read(turned, "blocks");
    if (scale === 1 && enlargementFor(lines, image) > 1) {
      scale = enlargementFor(lines, image);
      turned = eraseRules(await turnImage(ink, turn, scale));
      lines = engine.read(turned, "blocks");
    }
    if (confidenceOf(lines.flatMap((line) => line.words)) >= UPRIGHT_CONFIDENCE) await lookAgain(engine, turned, lines);
    const reading = legibleWords(lines);
    if (!best || worthOf(reading) > worthOf(best)) best = { ...reading, turned };
    if (reading.confidence >= UPRIGHT_CONFIDENCE && reading.keptCharacters >= 20) break;
  }
  if (!best) return [];
  if (best.droppedCharacters >= Math.max(NOTABLE_CHARACTERS, best.keptCharacters / 3)) leaveOut?.(ILLEGIBLE);
  return best.words.concat(overlookedWords(engine, best.turned, best.words)).map(best.turned.place);
}

function worthOf({ keptCharacters, confidence }: Reading): number {
  return keptCharacters * confidence;
}

function enlargementFor(lines: Line[], { width, height }: GreyImage): number {
  const heights = lines.flatMap(({ words, bbox }) => words.map(() => bbox.y1 - bbox.y0)).sort((a, b) => a - b);
  const usual = heights[heights.length >> 1] ?? GOOD_LINE;
  const scale = Math.min(4, GOOD_LINE / usual, Math.sqrt(MOST_PIXELS_READ / (width * height)));
  return scale > 1.3 ? scale : 1;
}
