/**
 * What anydoc's model has no field for passes through it as a piece of text that starts with one of these. They are
 * noncharacters, which Unicode sets aside for a program's own use.
 */
export const MARKS = {
  superscript: "\ufdd0",
  /** Before a paragraph's number, such as "4.2". */
  number: "\ufdd1",
  /** Before a slide's number, in a title of its own. */
  slide: "\ufdd2",
  hiddenSlide: "\ufdd3",
  /** In a cell of a row that the file calls a header. */
  headerRow: "\ufdd4",
  /** After a page's number or the count of pages. */
  page: "\ufdd5",
};

export function withoutMarks(text: string): string {
  return text.replace(/[\ufdd0-\ufdd5]/g, "");
}

export function slideMark(number: number, isHidden: boolean): string {
  return `${isHidden ? MARKS.hiddenSlide : MARKS.slide}${number}`;
}
