import { DocumentBuilder } from "../document-builder.ts";
import { LIMITS, overLimit } from "../limits.ts";
import type { GreyImage } from "../page-words.ts";
import { layOutPages, type WordPage } from "../pdf/layout/lay-out-pages.ts";
import type { DocumentReader } from "../reader.ts";
import { greyImageOf, openPicture } from "./open-picture.ts";
import { recognize } from "./recognize.ts";

export const readImage: DocumentReader = async (file) => {
  const first = openPicture(file.bytes, 0);
  const { format, pages: frames = 1 } = await first.metadata();
  // The frames of an animation are not pages.
  const count = format === "tiff" ? frames : 1;
  if (count > LIMITS.pages) throw overLimit("its length is", `${LIMITS.pages} pages`);
  const pages: WordPage[] = [];
  for (let index = 0; index < count; index++) {
    const image = await greyImageOf(index === 0 ? first : openPicture(file.bytes, index));
    const number = format === "tiff" ? index + 1 : undefined;
    const leaveOut = (reason: string) => file.leaveOut(number ? `page ${number}` : "text", reason);
    const words = isIcon(image) ? [] : await recognize(image, leaveOut);
    pages.push({ number, width: image.width, height: image.height, words });
    file.advance();
  }
  const builder = new DocumentBuilder();
  layOutPages(builder, pages);
  return { document: builder.finish(undefined, file.fallbackTitle) };
};

function isIcon({ width, height }: GreyImage): boolean {
  return Math.min(width, height) < 12 || Math.max(width, height) <= 64;
}
