import type { GreyImage } from "../page-words.ts";
import { FAINT } from "./grey-image.ts";

/** In pixels, and as a share of the page's longer side. No stroke of a letter is as long. */
const [SHORTEST_RULE, SHORTEST_SHARE] = [150, 1 / 8];

/** Erases an upright page's rules. The engine may skip a whole grid as a picture, or read a column's rule as "I". */
export function eraseRules<Image extends GreyImage>(image: Image): Image {
  const { width, height, pixels } = image;
  const shortest = Math.max(SHORTEST_RULE, SHORTEST_SHARE * Math.max(width, height));
  const thickest = Math.ceil(shortest / 50);
  const erased = Uint8Array.from(pixels);
  const isDark = (at: number) => (pixels[at] ?? 255) < FAINT;
  const floors = new Uint8Array(pixels.length);

  /** The runs of dark pixels that are thin nearly all along, unlike a banner. */
  function* strokes(start: number, count: number, step: number, across: number, least: number): Generator<number[]> {
    for (let at = 0, length = 0; at <= count; at++) {
      if (at < count && isDark(start + at * step)) length++;
      else if (length < least) length = 0;
      else {
        const run = Array.from({ length }, (_, back) => start + (at - 1 - back) * step);
        const thin = run.filter((place) => !isDark(place - thickest * across) && !isDark(place + thickest * across));
        if (thin.length > length / 2) yield run;
        length = 0;
      }
    }
  }

  for (let y = 0; y < height; y++)
    for (const run of strokes(y * width, width, 1, width, shortest))
      for (const at of run) {
        floors[at] = 1;
        erased[at - width] = erased[at] = erased[at + width] = 255;
      }
  for (let x = 0; x < width; x++)
    for (const run of strokes(x, height, width, 1, 3 * thickest)) {
      // A short wall reaches from one floor to another, and a letter does not.
      const reach = run.findLastIndex((at) => floors[at]) - run.findIndex((at) => floors[at]);
      if (reach > 2 * thickest || run.length >= shortest) for (const at of run) erased.fill(255, at - 1, at + 2);
    }
  return { ...image, pixels: erased };
}
