/** A word on a page, from a text layer or from OCR. Its edges are measured from the top left of the upright page. */
export interface PageWord {
  text: string;
  left: number;
  top: number;
  right: number;
  bottom: number;
  /** Where the word lies in a scan that had to be turned or straightened. Lay out by the edges, and highlight this. */
  asScanned?: Box;
  /** Its place in a text layer, where a word's height is its font size. OCR only estimates that. */
  order?: number;
  isBold?: boolean;
  /** How far its line is turned clockwise, in whole degrees from 0 to 359. */
  angle?: number;
}

export type Box = Pick<PageWord, "left" | "top" | "right" | "bottom">;

/** Pixels of 8-bit grey, row by row. */
export interface GreyImage {
  width: number;
  height: number;
  pixels: Uint8Array;
}
