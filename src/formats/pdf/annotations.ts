import type { Box, PageWord } from "../page-words.ts";
import { heightOf, holds, middleOf, widthOf } from "./layout/boxes.ts";
import { type PageView, UNITS_PER_POINT, writtenBox } from "./page-view.ts";
import type { Pdfium } from "./pdfium.ts";

const SUBTYPE = { link: 2, freeText: 3, popup: 16, widget: 20 };
const FIELD = { checkBox: 2, radioButton: 3, comboBox: 4, listBox: 5, text: 6 };
const HIDDEN_OR_NOT_SHOWN = 0b100010;
const PASSWORD_FIELD = 1 << 13;
const FONT_SIZE = 10 * UNITS_PER_POINT;

/** What was typed into a page's fields and blanks, which is read in its place, and the comments on the page. */
export function readAnnotations(
  view: PageView,
  form: number,
  printed: PageWord[],
): { typed: PageWord[]; notes: PageWord[][] } {
  const { pdfium, handle, matrix } = view;
  const { api, out } = pdfium;
  const typed: PageWord[][] = [];
  const notes: PageWord[][] = [];
  for (let at = 0, count = api.FPDFPage_GetAnnotCount(handle); at < count; at++) {
    const annotation = api.FPDFPage_GetAnnot(handle, at);
    const subtype = api.FPDFAnnot_GetSubtype(annotation);
    const isRead =
      subtype !== SUBTYPE.link &&
      subtype !== SUBTYPE.popup &&
      !(api.FPDFAnnot_GetFlags(annotation) & HIDDEN_OR_NOT_SHOWN);
    if (isRead) {
      const text =
        subtype === SUBTYPE.widget ? fieldValue(pdfium, form, annotation) : entryOf(pdfium, annotation, "Contents");
      api.FPDFAnnot_GetRect(annotation, out);
      const box = writtenBox(pdfium, matrix);
      const words = setIn(box, text);
      const isInBlank = subtype === SUBTYPE.freeText && !printed.some((word) => holds(box, word));
      if (words.length > 0) (subtype === SUBTYPE.widget || isInBlank ? typed : notes).push(words);
    }
    api.FPDFPage_CloseAnnot(annotation);
  }
  // Some programs print a field's value on the page as well.
  const isNew = (word: PageWord) =>
    !printed.some((other) => other.text === word.text && holds(word.asScanned ?? word, other));
  return { typed: typed.flat().filter(isNew), notes };
}

function entryOf(pdfium: Pdfium, annotation: number, key: string): string {
  return pdfium.text((address, size) => pdfium.api.FPDFAnnot_GetStringValue(annotation, key, address, size));
}

function fieldValue(pdfium: Pdfium, form: number, widget: number): string {
  const { api } = pdfium;
  const type = api.FPDFAnnot_GetFormFieldType(form, widget);
  if (type === FIELD.checkBox || type === FIELD.radioButton)
    return /^(Off)?$/.test(entryOf(pdfium, widget, "AS")) ? "☐" : "☒";
  if (type < FIELD.comboBox || type > FIELD.text || api.FPDFAnnot_GetFormFieldFlags(form, widget) & PASSWORD_FIELD)
    return "";
  // A choice may be stored as a code, and shown by its label.
  const labels = Array.from(
    { length: type === FIELD.text ? 0 : api.FPDFAnnot_GetOptionCount(form, widget) },
    (_, at) =>
      api.FPDFAnnot_IsOptionSelected(form, widget, at)
        ? pdfium.text((address, size) => api.FPDFAnnot_GetOptionLabel(form, widget, at, address, size))
        : [],
  ).flat();
  return (
    labels.join(", ") || pdfium.text((address, size) => api.FPDFAnnot_GetFormFieldValue(form, widget, address, size))
  );
}

/** Sets the text on one line that fits the box, so that it stays in one piece. Each word highlights the whole box. */
function setIn(box: Box, text: string): PageWord[] {
  const size = Math.min(FONT_SIZE, Math.max(heightOf(box), FONT_SIZE / 2));
  const top = heightOf(box) < 3 * size ? middleOf(box) - size / 2 : box.top + size / 4;
  const advance = Math.min(size / 2, Math.max(widthOf(box), 1) / text.length);
  return [...text.matchAll(/\S+/g)].map(({ 0: word, index }) => {
    const left = box.left + index * advance;
    return { text: word, left, top, right: left + word.length * advance, bottom: top + size, asScanned: box };
  });
}
