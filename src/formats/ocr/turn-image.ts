import type { GreyImage, PageWord } from "../page-words.ts";
import { edit, toGrey } from "./grey-image.ts";

export interface TurnedImage extends GreyImage {
  /** Gives a word of this image in the pixels of the one that it was made from. */
  place(word: PageWord): PageWord;
}

/** Turns clockwise about the centre, on a white ground that is large enough for the corners. */
export async function turnImage(image: GreyImage, degrees: number, scale: number): Promise<TurnedImage> {
  if (degrees === 0 && scale === 1) return { ...image, place: (word) => word };
  const [scaledWidth, scaledHeight] = [Math.round(image.width * scale), Math.round(image.height * scale)];
  const turned = await toGrey(
    edit(image).resize(scaledWidth, scaledHeight, { fit: "fill" }).rotate(degrees, { background: "white" }),
  );
  const [sin, cos] = [Math.sin((degrees * Math.PI) / 180), Math.cos((degrees * Math.PI) / 180)];
  const [centreX, centreY] = [image.width / 2, image.height / 2];
  const [uprightX, uprightY] = Math.abs(sin) > Math.abs(cos) ? [centreY, centreX] : [centreX, centreY];

  function place({ text, ...edges }: PageWord): PageWord {
    const [left, right] = [(edges.left - turned.width / 2) / scale, (edges.right - turned.width / 2) / scale];
    const [top, bottom] = [(edges.top - turned.height / 2) / scale, (edges.bottom - turned.height / 2) / scale];
    const upright = {
      text,
      left: left + uprightX,
      top: top + uprightY,
      right: right + uprightX,
      bottom: bottom + uprightY,
    };
    if (degrees === 0) return upright;
    const xs = [left, right].flatMap((x) => [top, bottom].map((y) => centreX + x * cos + y * sin));
    const ys = [left, right].flatMap((x) => [top, bottom].map((y) => centreY - x * sin + y * cos));
    const asScanned = { left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) };
    return { ...upright, asScanned };
  }
  return { ...turned, place };
}
