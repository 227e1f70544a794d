import iconv from "iconv-lite";
import { MEGABYTE } from "../limits.ts";

export interface Line {
  /** From 1. */
  number: number;
  text: string;
}

/** The lines that are not blank. They are decoded a piece at a time, since the whole may not fit in a string. */
export function* linesOf(bytes: Uint8Array, encoding: string, pieceBytes = MEGABYTE): Generator<Line> {
  const decoder = iconv.getDecoder(encoding);
  let number = 0;
  let text = "";
  let heldBack = "";
  for (let start = 0; start < bytes.length; start += pieceBytes) {
    let piece = heldBack + decoder.write(Buffer.from(bytes.subarray(start, start + pieceBytes)));
    if (start + pieceBytes >= bytes.length) piece += `${decoder.end() ?? ""}\n`;
    // The next piece may start with the other half of this line break.
    heldBack = piece.endsWith("\r") ? "\r" : "";
    const [first, ...others] = piece.slice(0, piece.length - heldBack.length).split(/\r\n?|\n/);
    text += first;
    for (const next of others) {
      number++;
      if (text.trim()) yield { number, text };
      text = next;
    }
  }
}
