import sharp, { type Sharp } from "sharp";
import type { GreyImage } from "../page-words.ts";

// No picture is read twice.
sharp.cache(false);

/** A little more than an A3 page at 300 dots an inch. */
export const MOST_PIXELS_READ = 18_000_000;
/** Whatever is darker is taken for writing. */
export const INK = 176;
/** Whatever is lighter is the grain of the paper. */
export const FAINT = 215;

export function edit({ width, height, pixels }: GreyImage): Sharp {
  return sharp(pixels, { raw: { width, height, channels: 1 } });
}

export async function toGrey(picture: Sharp): Promise<GreyImage> {
  const { data, info } = await picture.greyscale().raw().toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, pixels: data };
}

/** The background is sampled at every fourth pixel or so, and is the median of this many samples across. */
const BACKGROUND_WINDOW = 21;

/**
 * Makes ink of whatever differs from its surroundings. The engine has one threshold for a whole page, so it would lose
 * the text in a shadow, a dark sidebar or a coloured banner.
 */
export async function darkOnWhite(image: GreyImage): Promise<GreyImage> {
  const { width, height, pixels } = image;
  const step = Math.max(3, Math.max(width, height) / 500);
  const samplesOf = (length: number) => Math.max(BACKGROUND_WINDOW, Math.round(length / step));
  const samples = await toGrey(
    edit(image).resize(samplesOf(width), samplesOf(height), { fit: "fill", kernel: "nearest" }),
  );
  const medians = await toGrey(edit(samples).median(BACKGROUND_WINDOW));
  const background = await toGrey(edit(medians).resize(width, height, { fit: "fill", kernel: "nearest" }));
  const ink = new Uint8Array(pixels.length);
  for (let at = 0; at < ink.length; at++) {
    const paper = background.pixels[at] ?? 0;
    ink[at] = 255 - (255 * Math.abs((pixels[at] ?? 0) - paper)) / Math.max(paper, 255 - paper);
  }
  return { width, height, pixels: ink };
}
