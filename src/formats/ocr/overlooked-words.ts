import type { GreyImage, PageWord } from "../page-words.ts";
import type { Engine } from "./engine.ts";
import { FAINT, INK } from "./grey-image.ts";
import { certainWords } from "./legible-words.ts";

/** The engine passes over some lines and table cells when it looks for blocks. They are found once the rest is erased. */
export function overlookedWords(engine: Engine, { width, height, pixels }: GreyImage, found: PageWord[]): PageWord[] {
  // With little ink left, the engine would take the grain for writing, and spend a minute on it.
  const rest = pixels.map((grey) => (grey < FAINT ? grey : 255));
  for (const { left, top, right, bottom } of found) {
    const margin = (bottom - top) / 16;
    const [from, to] = [Math.max(0, Math.floor(left - margin)), Math.min(width, Math.ceil(right + margin))];
    for (let y = Math.max(0, Math.floor(top - margin)); y < bottom + margin; y++)
      rest.fill(255, y * width + from, y * width + to);
  }
  const share = inkIn(rest) / inkIn(pixels);
  // More is a picture, in whose grain the engine would search for many seconds.
  if (!(share > 0.002 && share < 0.6)) return [];
  return certainWords(engine.read({ width, height, pixels: rest }, "scattered"));
}

function inkIn(pixels: Uint8Array): number {
  let count = 0;
  for (let at = 0; at < pixels.length; at++) if ((pixels[at] ?? 0) < INK) count++;
  return count;
}
