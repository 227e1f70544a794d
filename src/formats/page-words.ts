/** A word on a page, from a text layer or from OCR. Its edges are measured from the top left of the upright page. */
export interface PageWord {
  text: string;
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** Pixels of 8-bit grey, row by row. */
export interface GreyImage {
  width: number;
  height: number;
  pixels: Uint8Array;
}
