import type { GreyImage, PageWord } from "../page-words.ts";
import { sharedEngine } from "./engine.ts";

/** The words in a scan, with their edges in its pixels. */
export async function recognize(image: GreyImage): Promise<PageWord[]> {
  const lines = (await sharedEngine()).read(image);
  return lines.flatMap(({ words, bbox: { y0: top, y1: bottom } }) =>
    words
      .filter((word) => word.confidence >= 30)
      .map(({ text, bbox }) => ({ text, left: bbox.x0, top, right: bbox.x1, bottom })),
  );
}
