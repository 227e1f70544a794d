import { decode as decodeBitmap } from "bmp-ts";
import sharp, { type Sharp } from "sharp";
import { LIMITS, overLimit } from "../limits.ts";
import type { GreyImage } from "../page-words.ts";
import { INK, MOST_PIXELS_READ, toGrey } from "./grey-image.ts";

/** The engine keeps positions in 16 bits. */
const LONGEST_SIDE = 30_000;
const FAX_WIDTH = 1728;

/** Reads no more than the header, except of a BMP, which sharp does not know. */
export function openPicture(bytes: Uint8Array, page: number): Sharp {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  // Cameras and scanners write much that a decoder warns of.
  if (buffer.toString("latin1", 0, 2) !== "BM")
    return sharp(buffer, { page, failOn: "error", limitInputPixels: false });
  checkPixels(buffer.readInt32LE(18), Math.abs(buffer.readInt32LE(22)));
  const { data, width, height } = decodeBitmap(buffer, { toRGBA: true, maxResolutionInMP: LIMITS.pixels / 1e6 });
  const colours = Buffer.alloc(width * height * 3);
  for (let at = 0; at < colours.length; at++) colours[at] = data[at + Math.floor(at / 3)] ?? 0;
  return sharp(colours, { raw: { width, height, channels: 3 } });
}

/** The picture as a viewer shows it, at a size that OCR can take. */
export async function greyImageOf(picture: Sharp): Promise<GreyImage> {
  const { autoOrient: shown, format, density, hasAlpha } = await picture.metadata();
  checkPixels(shown.width, shown.height);
  // A fax at standard resolution has 204 dots an inch across, and 98 down.
  const isSquashed = format === "tiff" && density === 204 && shown.width === FAX_WIDTH && shown.height < FAX_WIDTH;
  const [width, height] = [shown.width, shown.height * (isSquashed ? 2 : 1)];
  const scale = Math.min(1, Math.sqrt(MOST_PIXELS_READ / (width * height)), LONGEST_SIDE / Math.max(width, height));
  picture.autoOrient().resize(Math.ceil(width * scale), Math.ceil(height * scale), { fit: "fill" });
  const onWhite = await toGrey(picture.flatten({ background: "white" }));
  const isLightOnClear = hasAlpha && onWhite.pixels.every((pixel) => pixel >= INK);
  return isLightOnClear ? toGrey(picture.flatten({ background: "black" })) : onWhite;
}

function checkPixels(width: number, height: number): void {
  if (width * height > LIMITS.pixels) throw overLimit("its size is", `${LIMITS.pixels / 1e6} megapixels`);
}
