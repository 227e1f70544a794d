/** Scripts that put no space between words have no boundary to look for. */
const LETTER = String.raw`(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])[\p{L}\p{N}\p{M}_]`;
/** A hyphen joins, so that `payment` is not found in `payment-service`. */
const WITHIN_WORD = new RegExp(`(?<=${LETTER})-?${LETTER}|(?<=${LETTER}-)${LETTER}`, "uy");

export interface Piece<Named> {
  start: number;
  text: string;
  named?: Named;
}

function isWithinWord(text: string, at: number): boolean {
  WITHIN_WORD.lastIndex = at;
  return WITHIN_WORD.test(text);
}

/** Cuts the text at each whole label, in any case. Where two overlap, the longer wins. */
export function findLabels<Named extends { label: string }>(text: string, candidates: Named[]): Piece<Named>[] {
  const taken = new Uint8Array(text.length);
  const found: Piece<Named>[] = [];
  for (const named of candidates.filter(({ label }) => label).sort((a, b) => b.label.length - a.label.length)) {
    // Lower-casing both sides would be simpler, but changes the length of some letters.
    const literal = new RegExp(named.label.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"), "giu");
    for (const { index: start, 0: match } of text.matchAll(literal)) {
      const end = start + match.length;
      if (isWithinWord(text, start) || isWithinWord(text, end) || taken.subarray(start, end).includes(1)) continue;
      taken.fill(1, start, end);
      found.push({ start, text: match, named });
    }
  }

  const pieces: Piece<Named>[] = [];
  let at = 0;
  for (const piece of found.sort((a, b) => a.start - b.start)) {
    pieces.push({ start: at, text: text.slice(at, piece.start) }, piece);
    at = piece.start + piece.text.length;
  }
  return [...pieces, { start: at, text: text.slice(at) }].filter((piece) => piece.text);
}
